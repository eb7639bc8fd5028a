/** The app's state, with its engines in this process and no browser. */
import { DRAWING } from "../../src/web/formats/work.js";
import { Library } from "../../src/web/library/library.js";
import { Arena } from "../../src/web/maze/state/arena.js";
import { GAMES } from "../../src/web/maze/state/saved-game.js";
import { withChance } from "../../src/web/office/editing/edits.js";
import { LEVELS } from "../../src/web/office/level/level.js";
import { Office } from "../../src/web/office/office.js";
import { App } from "../../src/web/state/app.js";
import { LocalMazeEngine } from "../../src/web/workers/maze-engine.js";
import { LocalOfficeEngine } from "../../src/web/workers/office-engine.js";

/** Like `localStorage`. `room` is the most characters that it holds, and can be changed. */
export function newStore(items = {}, room = Infinity) {
  const store = {
    items,
    room,
    keys: () => Object.keys(items),
    getItem: (key) => items[key] ?? null,
    removeItem: (key) => void Reflect.deleteProperty(items, key),
    setItem(key, text) {
      const size = Object.values({ ...items, [key]: text }).join("").length;
      if (size > store.room) throw new DOMException("no room", "QuotaExceededError");
      items[key] = text;
    },
  };
  return store;
}

const newOffice = (store, notices) =>
  new Office(new LocalOfficeEngine(), notices, new Library(LEVELS, store, notices));

/** A tab before it has gone to a page. Apps that are given the same store are tabs of one browser. */
export const newBlankApp = (store) =>
  new App(
    async (notices) => newOffice(store, notices),
    async (notices) =>
      new Arena(() => new LocalMazeEngine(), notices, new Library(GAMES, store, notices)),
  );

/** A tab on the office page. */
export function newApp(store = newStore()) {
  const app = newBlankApp(store);
  return Object.assign(app, { office: newOffice(store, app.notices) });
}

export const messages = (app) => app.notices.shown.value.map(({ text }) => text);

/** Opens files, given as an object from name to content. */
export const dropOn = (app, files) =>
  app.openFiles(Object.entries(files).map(([name, content]) => new File([content], name)));

/** Types a whole text into the box of the level on the page. */
export const draw = ({ office: { editor } }, text) =>
  editor.type(editor.level.value.source.path, text);

export const drawn = ({ office: { editor } }) => editor.files.value[editor.level.value.source.path];

export const setChance = ({ office }, chance) =>
  office.editor.edit((level) => withChance(level, chance));

/** Work that is one level of text. */
export const drawing = (text) => ({ files: { [DRAWING]: text } });

/** An LDtk project of levels that are 2 cells by 3, from the values of each: 1 is rock, and 2 the start. */
export function ldtkProject(levels) {
  const layer = { __identifier: "Walls", __type: "IntGrid", __cWid: 2, __cHei: 3, __gridSize: 8 };
  const intGridValues = ["rock", "start"].map((identifier, at) => ({ value: at + 1, identifier }));
  return JSON.stringify({
    defs: { layers: [{ uid: 1, intGridValues }] },
    levels: Object.entries(levels).map(([identifier, intGridCsv]) => ({
      ...{ identifier, pxWid: 16, pxHei: 24 },
      layerInstances: [{ ...layer, layerDefUid: 1, intGridCsv }],
    })),
  });
}
