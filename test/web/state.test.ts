/** The app's state, with its engines in this process and no browser. */
import { expect, test } from "vitest";
import { puzzleGame } from "../../src/levels/formats/game/game-file.js";
import { makeCase } from "../../src/levels/formats/case.js";
import { resized } from "../../src/web/office/editing/edits.js";
import { gaitOf } from "../../src/web/office/stage/script.js";
import { Undoable } from "../../src/web/office/editing/undo.js";
import { Playhead } from "../../src/web/state/playhead.js";
import { LocalOfficeEngine } from "../../src/web/workers/office-engine.js";
import { dropOn, messages, newApp, newBlankApp, newStore } from "../support/app.js";
import { soon } from "../support/browser.js";

test("a newer search stops the older, which claims no proof", async () => {
  const engine = new LocalOfficeEngine();
  const level = newApp().office.editor.level.value;
  const results = await Promise.all([engine.solve(level, () => {}), engine.solve(level, () => {})]);
  expect(results.map(({ status }) => status)).toEqual(["unknown", "optimal"]);
});

test("an answer is gone the moment that its level changes", async () => {
  const { office } = newApp();
  office.start();
  await soon(() => office.analysis.bounds.value.status).toBe("optimal");
  office.editor.type("case", "100\no\n|\n");
  expect(office.script.value.plan).toEqual([]);
  await soon(() => office.script.value.plan.map(({ name }) => name)).toEqual(["Drop"]);
});

test("going back while the maze page is still loading stays on the office page", async () => {
  const app = newApp();
  await Promise.all([app.goTo({ page: "maze" }), app.goTo({ page: "office" })]);
  expect(app.page.value).toBe("office");
});

test("going back before any page has loaded shows the office once it has", async () => {
  const app = newBlankApp(newStore());
  const shown = [];
  app.shownOffice.subscribe((office) => shown.push(office));
  await Promise.all([app.goTo({ page: "maze" }), app.goTo({ page: "office" })]);
  expect(shown).toEqual([undefined, await app.loadOffice()]);
});

test("a tab that starts on the maze page keeps the office page's place for later", async () => {
  const store = newStore();
  const before = newApp(store);
  before.office.editor.type("case", "55\no\n|\n");
  before.office.mode.value = "play";
  await before.turnTo("maze");
  before.office.library.save();

  const app = newBlankApp(store);
  await app.goTo(before.place.value);
  expect(app.office).toBeUndefined();
  expect(app.place.value.office).toBe(before.place.value.office);
  await app.turnTo("office");
  expect(app.office.mode.value).toBe("play");
  expect(makeCase(app.office.editor.level.value)).toBe("55\no\n|\n");
});

test("a backup of levels opens in a tab that has shown only the maze page", async () => {
  const { office } = newApp();
  office.editor.type("case", "55\no\n|\n");
  const app = newBlankApp(newStore());
  await app.turnTo("maze");
  await dropOn(app, { "levels.json": office.library.backup() });
  expect(messages(app)).toEqual(["Added 1 level to the Library."]);
});

test("a map without P keeps the present one", () => {
  const { editor } = newApp().office;
  editor.change({ chance: 37 });
  editor.type("case", "o\n|\n");
  expect(makeCase(editor.level.value)).toBe("37\no\n|\n");
});

test.each([
  [4, 4, "    \n o# \n |! \n=## \n"],
  [2, 2, " o\n=|\n"],
  [1, 3, "o\n|\n=\n"],
])("resizing to %ix%i keeps the ground floor and the escapee", (width, height, rows) => {
  const { editor } = newApp().office;
  editor.type("case", "0\n o#\n |!\n=##\n");
  expect(makeCase({ map: resized(editor.map.value, width, height), chance: 0 })).toBe(`0\n${rows}`);
});

test("undo takes a gesture as one, and forgets the oldest versions", () => {
  const history = new Undoable(0, () => 1 / 4);
  for (const value of [1, 2, 3, 4]) history.set(value);
  for (const value of [5, 6]) history.set(value, "drag");
  const seen = [];
  while (history.canUndo.value) seen.push((history.undo(), history.present.value));
  expect(seen).toEqual([4, 3, 2]);
});

test("a playhead gives each step its time, and pauses only between steps", () => {
  const playhead = new Playhead((step) => [1, 4][step]);
  playhead.reset(2);
  playhead.play();
  playhead.tick(0.5);
  playhead.pause();
  playhead.tick(9);
  expect([playhead.position.value, playhead.moving.value]).toEqual([1, false]);
  playhead.play();
  playhead.tick(1);
  expect(playhead.position.value).toBe(1.25);
  playhead.tick(9);
  expect([playhead.position.value, playhead.playing.value]).toEqual([2, false]);
});

test("each built-in action gets its look from its shape", () => {
  const rightward = puzzleGame().actions.filter(({ name }) => !name.endsWith("Left"));
  expect(rightward.map((action) => gaitOf(action)).join(" ")).toBe(
    "walk walk crawl clamber jump jump jump charge punch kick fall fall climb bend bend stamp",
  );
});
