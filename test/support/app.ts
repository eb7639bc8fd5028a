/** The app's state, with its engines in this process and no browser. */
import { Library } from "../../src/web/library/library.js";
import { Arena } from "../../src/web/maze/state/arena.js";
import { GAMES } from "../../src/web/maze/state/saved-game.js";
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

/** A tab. Apps that are given the same store are tabs of one browser. */
export const newApp = (store = newStore()) =>
  new App(
    new LocalOfficeEngine(),
    async (notices) =>
      new Arena(() => new LocalMazeEngine(), notices, new Library(GAMES, store, notices)),
    store,
  );

export const messages = (app) => app.notices.shown.value.map(({ text }) => text);

/** Opens files, given as an object from name to content. */
export const dropOn = (app, files) =>
  app.openFiles(Object.entries(files).map(([name, content]) => new File([content], name)));
