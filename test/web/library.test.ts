import { readFileSync } from "node:fs";
import fc from "fast-check";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { BUILTIN_RULES } from "../../src/levels/formats/game/game-file.js";
import { makeLink } from "../../src/web/formats/link.js";
import { painted } from "../../src/web/office/editing/edits.js";
import { OFFICE, readCase, workOf } from "../../src/web/office/level/level.js";
import { dropOn, messages, newApp, newStore } from "../support/app.js";
import { inRepo } from "../support/cli.js";

const fixture = (name) => readFileSync(inRepo(`test/fixtures/web/${name}`), "utf8");
const room = (width) => `50\no${" ".repeat(width)}\n|${" ".repeat(width)}\n#${"#".repeat(width)}\n`;
const open = ({ office }, name, text) =>
  office.editor.open(name, { ...OFFICE, ...readCase(text, OFFICE.game, {}) });
const listed = ({ office }) =>
  office.library.entries.value.map(({ name, content }) => [name.value, content.value]);
const cases = (app) => listed(app).map(([, work]) => work.case);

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
  const { version, displaced, ...work } = JSON.parse(fixture("work-v1.json"));
  const store = newStore({ "getaway.office": fixture("work-v1.json") });
  for (const app of [newApp(store), newApp(store)]) {
    expect(listed(app)).toEqual([
      ["My office", work],
      ["My office, before a link", displaced],
    ]);
    const { drafts } = app.office.editor;
    expect([drafts.case.value.text, drafts.rules.value.text]).toEqual(["75\n?", "Half a rule"]);
    expect([version, messages(app)]).toEqual([1, []]);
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
  const { map, drafts } = stored.office.editor;
  expect([map.value.start, [...map.value.setting.coins]]).toEqual([{ x: 1, y: 2 }, [1]]);
  expect(drafts.rules.value.text).toBe("Half a rule");
});

test.each(["getaway.office", "getaway.level.a.b"])("unreadable %s is told of and kept", (key) => {
  const store = newStore({ [key]: '{"version":2}' });
  const app = newApp(store);
  app.office.editor.change({ chance: 7 });
  app.office.library.save();
  expect(messages(app)).toEqual([expect.stringMatching(/cannot be read, and is kept.*version 2/)]);
  expect(store.getItem(key)).toBe('{"version":2}');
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
  editor.change({ chance: 9 });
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
  first.office.editor.change({ chance: 1 });
  second.office.editor.change({ chance: 2 });
  first.office.library.save();
  Object.assign(store, stale);
  second.office.library.save();
  Object.assign(store, fresh);
  expect(
    cases(newApp(store))
      .map((text) => text[0])
      .sort(),
  ).toEqual(["1", "2"]);
});

test("a full store keeps the last save, says so, and takes the change once there is room", () => {
  const { store, first } = twoTabs();
  const { library, editor } = first.office;
  open(first, "Large", room(100));
  library.save();
  const [large, mine] = library.entries.value;
  store.room = Object.values(store.items).join("").length + 100;
  editor.show(mine);
  editor.type("case", room(90));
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
  app.office.editor.change({ chance: 9 });
  open(app, "Same", room(1));
  expect(listed(app)).toHaveLength(2);
});

const OPENS = ["example", "link", "file", "built-in", "switch"];
const EDITS = ["paint", "chance", "half-type", "half-type rules", "undo", "redo"];
const OTHERS = ["reload", "second tab", "save", "hear", "rename", "delete", "undelete"];

/**
 * The oracle is what the user saw. Whatever a tab shows must be in the library in the end, unless
 * the user went on to edit or delete that very version.
 */
test("no level disappears unless it is deleted, whatever is done in any number of tabs", async () => {
  const steps = fc.array(
    fc.tuple(fc.constantFrom(...OPENS, ...EDITS, ...EDITS, ...OTHERS), fc.nat(2), fc.nat(4)),
    { minLength: 10, maxLength: 40 },
  );
  const shown = ({ office: { editor } }) => {
    const pending = ({ value }) => (value?.fault ? value.text : undefined);
    const { case: text, rules } = workOf(editor.level.value);
    return JSON.stringify([text, rules, pending(editor.drafts.case), pending(editor.drafts.rules)]);
  };
  const keyOf = (work) => JSON.stringify([work.case, work.rules, work.caseDraft, work.rulesDraft]);
  await fc.assert(
    fc.asyncProperty(steps, async (all) => {
      const store = newStore();
      const tabs = [newApp(store)];
      const owed = new Set();
      let serial = 0;
      for (const [step, which, pick] of all) {
        const at = which % tabs.length;
        const app = tabs[at];
        const { editor, library } = app.office;
        const entry = library.entries.value[pick % library.entries.value.length];
        const [before, fresh] = [shown(app), room(5 + serial++)];
        const cell = { x: pick + 1, y: 0 };
        const act = {
          example: () => open(app, "Example", room(pick + 1)),
          link: async () => app.follow(await makeLink({ case: fresh })),
          file: () => dropOn(app, { "level.txt": fresh }),
          "built-in": () => editor.openUnder(BUILTIN_RULES, `copy ${serial}`),
          switch: () => entry && editor.show(entry),
          paint: () => editor.change({ map: painted(editor.map.value, cell, cell, serial % 4) }),
          chance: () => editor.change({ chance: serial }),
          "half-type": () => editor.type("case", `${serial}\n?`),
          "half-type rules": () => editor.type("rules", `Rule ${serial}`),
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
          delete: () => entry && (owed.delete(keyOf(entry.content.value)), library.remove(entry)),
          undelete() {
            const last = library.deleted.value.at(-1);
            if (!last) return;
            owed.add(keyOf(last.content.value));
            library.restore(last);
          },
        };
        await act[step]();
        const edited = EDITS.includes(step) && shown(app) !== before;
        if (edited) owed.delete(before);
        if (edited || OPENS.slice(0, -1).includes(step)) owed.add(shown(app));
      }
      for (const { office } of tabs) office.library.save();
      const kept = listed(newApp(store)).map(([, work]) => keyOf(work));
      expect([...owed].filter((level) => !kept.includes(level))).toEqual([]);
    }),
    { numRuns: 60 },
  );
});
