import { readFileSync } from "node:fs";
import fc from "fast-check";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { stepped } from "../../src/web/formats/history.js";
import { makeLink } from "../../src/web/formats/link.js";
import { DRAWING, parseFirstWork, RULES } from "../../src/web/formats/work.js";
import {
  draw,
  drawing,
  drawn,
  dropOn,
  messages,
  newApp,
  newStore,
  setChance,
} from "../support/app.js";
import { inRepo } from "../support/cli.js";

const fixture = (name) => readFileSync(inRepo(`test/fixtures/web/${name}`), "utf8");
const room = (width) => `50\no${" ".repeat(width)}\n|${" ".repeat(width)}\n#${"#".repeat(width)}\n`;
const open = ({ office }, name, text) => office.editor.open(name, drawing(text));
const listed = ({ office }) =>
  office.library.entries.value.map(({ name, content }) => [name.value, content.value]);
const cases = (app) => listed(app).map(([, work]) => work.files[DRAWING]);

// Saves then happen only where a test says so.
beforeEach(() => void vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] }));
afterEach(() => void vi.useRealTimers());

function twoTabs() {
  const store = newStore();
  const first = newApp(store);
  open(first, "Mine", room(1));
  first.office.library.save();
  return { store, first, second: newApp(store) };
}

test("all that the first release stored moves in, once", () => {
  const { work, displaced } = parseFirstWork(fixture("work-v1.json"));
  const store = newStore({ "getaway.office": fixture("work-v1.json") });
  for (const app of [newApp(store), newApp(store)]) {
    expect(listed(app)).toEqual([
      ["My office", work],
      ["My office, before a link", displaced],
    ]);
    expect([drawn(app), app.office.editor.rules.value]).toEqual(["75\n?", "Half a rule"]);
    expect(messages(app)).toEqual([]);
  }
  expect(store.keys()).toHaveLength(2);
});

test.each([
  ["with room for only one copy", 1500, false],
  ["with no room at all", 1000, true],
])("the first release's work survives a store %s", (_, size, stays) => {
  const old = JSON.stringify({ version: 1, case: room(300) });
  const store = newStore({ "getaway.office": old }, size);
  expect(cases(newApp(store))).toEqual([room(300)]);
  expect(cases(newApp(store))).toEqual([room(300)]);
  expect(store.getItem("getaway.office")).toBe(stays ? old : null);
});

test("a library and an export of version 1 still open", async () => {
  const stored = newApp(newStore(JSON.parse(fixture("library-v1.json"))));
  const imported = newApp();
  await dropOn(imported, { "levels.json": fixture("library-export-v1.json") });
  for (const app of [stored, imported]) {
    expect(listed(app).map(([name]) => name)).toEqual(["Shaft", "Door"]);
    const copy = newApp();
    await dropOn(copy, { "levels.json": app.office.library.backup() });
    expect(listed(copy)).toEqual(listed(app));
  }
  const { map, rules } = stored.office.editor;
  expect([map.value.start, [...map.value.setting.coins]]).toEqual([{ x: 1, y: 2 }, [1]]);
  expect(rules.value).toBe("Half a rule");
});

test.each(["getaway.office", "getaway.level.a.b"])("unreadable %s is told of and kept", (key) => {
  const store = newStore({ [key]: '{"version":9}' });
  const app = newApp(store);
  setChance(app, 7);
  app.office.library.save();
  expect(messages(app)).toEqual([expect.stringMatching(/cannot be read, and is kept.*version 9/)]);
  expect(store.getItem(key)).toBe('{"version":9}');
  app.office.library.discard(app.office.library.unreadable.value[0]);
  expect(store.keys()).toHaveLength(1);
});

test("looking writes nothing, and a tab follows what another changes, renames and deletes", () => {
  const { store, first, second } = twoTabs();
  const before = { ...store.items };
  second.office.library.save();
  expect(store.items).toEqual(before);

  const { library, editor } = first.office;
  const entry = editor.entry.value;
  const sync = () => (library.save(), second.office.library.refresh());
  setChance(first, 9);
  library.rename(entry, " Ours ");
  sync();
  expect([second.office.editor.chance.value, listed(second)]).toEqual([9, listed(first)]);
  library.remove(entry);
  sync();
  expect(listed(second)).toEqual([]);
  library.restore(entry);
  sync();
  expect(second.office.library.entries.value).toEqual([second.office.editor.entry.value]);
});

test.each([
  ["one after the other", () => {}],
  [
    "before either can see the other's write",
    (store) => {
      const [keys, items] = [store.keys(), { ...store.items }];
      const stale = { keys: () => keys, getItem: (key) => items[key] ?? null };
      return stale;
    },
  ],
])("two tabs that save changes to one level %s both keep theirs", (_, staleView) => {
  const { store, first, second } = twoTabs();
  const [fresh, stale] = [{ ...store }, staleView(store)];
  setChance(first, 1);
  setChance(second, 2);
  first.office.library.save();
  Object.assign(store, stale);
  second.office.library.save();
  Object.assign(store, fresh);
  expect(
    cases(newApp(store))
      .map((text) => text[0])
      .sort(),
  ).toEqual(["1", "2"]);
  const ids = newApp(store).office.library.entries.value.map(({ id }) => id.value);
  expect(new Set(ids).size).toBe(2);
});

test("a full store keeps the last save, says so, and takes the change once there is room", () => {
  const { store, first } = twoTabs();
  const { library, editor } = first.office;
  open(first, "Large", room(100));
  library.save();
  const [large, mine] = library.entries.value;
  store.room = Object.values(store.items).join("").length + 100;
  editor.show(mine);
  draw(first, room(90));
  library.save();
  expect(messages(first)).toEqual([expect.stringMatching(/cannot keep a level.*is full/)]);
  expect(cases(newApp(store))).toEqual([room(100), room(1)]);
  library.remove(large);
  expect([messages(first), cases(newApp(store))]).toEqual([[], [room(90)]]);
});

test("with blocked storage the library works for as long as the page, and says so", () => {
  const refuse = () => {
    throw new DOMException("denied", "SecurityError");
  };
  const app = newApp({ keys: refuse, getItem: refuse, setItem: refuse, removeItem: refuse });
  open(app, "One", room(1));
  open(app, "Two", room(2));
  app.office.library.save();
  expect(messages(app)).toEqual([expect.stringMatching(/is blocked. Export/)]);
  expect([cases(app), app.office.library.refused.value.length]).toEqual([[room(2), room(1)], 2]);
});

test("opening a level again makes a new entry only once the first has been edited", () => {
  const app = newApp();
  open(app, "Same", room(1));
  open(app, "Same", room(1));
  expect(listed(app)).toHaveLength(1);
  setChance(app, 9);
  open(app, "Same", room(1));
  expect(listed(app)).toHaveLength(2);
});

const OPENS = ["example", "link", "file", "switch"];
const EDITS = [
  ...["paint", "coin", "key", "chance", "rules file"],
  ...["type", "erase", "paste rows", "paste all", "half-type rules", "undo", "redo"],
];
const OTHERS = ["reload", "second tab", "save", "hear", "rename", "delete", "undelete"];

/** The files of some work, and all that Undo and Redo lead to. */
function versionsOf(work) {
  const along = (from, way) => (from ? [from.files, ...along(stepped(from, way), way)] : []);
  return [...along(work, "undo"), ...along(work, "redo")];
}

const keyOf = (files) => JSON.stringify(Object.entries(files).sort());

/**
 * The oracle is what the user saw. After a last reload, Undo or Redo in some entry must lead to whatever a tab
 * showed, unless the user deleted it, undid it and went another way, or was in the middle of a run of keys.
 */
test("no version of a level is lost, whatever is typed, pasted or painted in any number of tabs", async () => {
  const steps = fc.array(
    fc.tuple(fc.constantFrom(...OPENS, ...EDITS, ...EDITS, ...OTHERS), fc.nat(2), fc.nat(4)),
    { minLength: 10, maxLength: 40, size: "max" },
  );
  await fc.assert(
    fc.asyncProperty(steps, async (all) => {
      const store = newStore();
      const tabs = [newApp(store)];
      const owed = new Set();
      const forgive = (versions) => versions.forEach((files) => owed.delete(keyOf(files)));
      const lastEdit = new Map();
      let serial = 0;
      for (const [step, which, pick] of all) {
        const at = which % tabs.length;
        const app = tabs[at];
        const { editor, library, brush } = app.office;
        const entry = library.entries.value[pick % library.entries.value.length];
        const [before, text, fresh] = [editor.work.value, drawn(app), room(5 + serial++)];
        const [cell, caret] = [{ x: pick + 1, y: 0 }, 3 + pick];
        const act = {
          example: () => open(app, "Example", room(pick + 1)),
          link: async () => app.follow(await makeLink(drawing(fresh))),
          file: () => dropOn(app, { "level.txt": fresh }),
          switch: () => entry && editor.show(entry),
          paint: () => brush.press(cell, ["solid", "ladder", "empty"][serial % 3]),
          coin: () => brush.press(cell, "coin"),
          key: () => brush.press(cell, "item"),
          chance: () => setChance(app, serial),
          "rules file": () =>
            dropOn(app, { "a.rules": `version: 2\nactions: office\n//${serial}` }),
          type: () => draw(app, `${text.slice(0, caret)}x${text.slice(caret)}`),
          erase: () => draw(app, text.slice(0, caret) + text.slice(caret + 1)),
          "paste rows": () => draw(app, text.replace(/\n[^]*/, fresh.slice(2))),
          "paste all": () => draw(app, fresh),
          "half-type rules": () => editor.type(RULES, `Rule ${serial}`),
          undo: () => editor.travel("undo"),
          redo: () => editor.travel("redo"),
          reload() {
            library.save();
            const place = app.place.value;
            return (tabs[at] = newApp(store)).goTo(place);
          },
          "second tab": () => tabs.length < 3 && tabs.push(newApp(store)),
          save: () => library.save(),
          hear: () => library.refresh(),
          rename: () => entry && library.rename(entry, `Name ${serial}`),
          delete: () => entry && (forgive(versionsOf(entry.content.value)), library.remove(entry)),
          undelete() {
            const last = library.deleted.value.at(-1);
            if (!last) return;
            owed.add(keyOf(last.content.value.files));
            library.restore(last);
          },
        };
        await act[step]();
        const edited = EDITS.includes(step) && editor.work.value !== before;
        if (edited && !["undo", "redo"].includes(step)) {
          forgive(versionsOf({ ...before, undo: [] }).slice(2));
          const size = (files) => Object.values(files).join("").length;
          const growth = size(editor.files.value) - size(before.files);
          const isRun = Math.abs(growth) === 1 && lastEdit.get(before) === growth;
          if (isRun) forgive([before.files]);
          else owed.add(keyOf(before.files));
          lastEdit.set(editor.work.value, growth);
        }
        if (edited || OPENS.slice(0, -1).includes(step)) owed.add(keyOf(editor.files.value));
      }
      for (const { office } of tabs) office.library.save();
      const kept = listed(newApp(store)).flatMap(([, work]) => versionsOf(work).map(keyOf));
      expect([...owed].filter((level) => !kept.includes(level))).toEqual([]);
    }),
    { numRuns: 60 },
  );
});
