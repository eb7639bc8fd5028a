/** The app's state, with its engines in this process and no browser. */
import { expect, test } from "vitest";
import { puzzleGame } from "../../src/levels/formats/game/game-file.js";
import { resized } from "../../src/web/office/editing/edits.js";
import { gaitOf } from "../../src/web/office/stage/script.js";
import { Playhead } from "../../src/web/state/playhead.js";
import { LocalOfficeEngine } from "../../src/web/workers/office-engine.js";
import {
  draw,
  drawn,
  dropOn,
  messages,
  newApp,
  newBlankApp,
  newStore,
  setChance,
} from "../support/app.js";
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
  draw({ office }, "100\no\n|\n");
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
  draw(before, "55\no\n|\n");
  before.office.mode.value = "play";
  await before.turnTo("maze");
  before.office.library.save();

  const app = newBlankApp(store);
  await app.goTo(before.place.value);
  expect(app.office).toBeUndefined();
  expect(app.place.value.office).toBe(before.place.value.office);
  await app.turnTo("office");
  expect(app.office.mode.value).toBe("play");
  expect(drawn(app)).toBe("55\no\n|\n");
});

test("a backup of levels opens in a tab that has shown only the maze page", async () => {
  const { office } = newApp();
  draw({ office }, "55\no\n|\n");
  const app = newBlankApp(newStore());
  await app.turnTo("maze");
  await dropOn(app, { "levels.json": office.library.backup() });
  expect(messages(app)).toEqual(["Added 1 level to the Library."]);
});

test("a pasted map without P gets the present one as a line, and says so", async () => {
  const app = newApp();
  setChance(app, 37);
  await app.paste("o\n|\n");
  expect([drawn(app), messages(app)]).toEqual(["37\no\n|\n", [expect.stringContaining("37%")]]);
});

test.each([
  [4, 4, "    \n o# \n |! \n=## \n"],
  [2, 2, " o\n=|\n"],
  [1, 3, "o\n|\n=\n"],
])("resizing to %ix%i keeps the ground floor and the escapee", (width, height, rows) => {
  const app = newApp();
  draw(app, "0\n o#\n |!\n=##\n");
  app.office.editor.edit((level) => resized(level, width, height));
  expect(drawn(app)).toBe(`0\n${rows}`);
});

test("a run of keys is undone as one, and a paste or a deletion by itself", () => {
  const app = newApp();
  for (const text of ["", "a", "ab", "abc", "ab", "a", "xyz"]) draw(app, text);
  const seen = [1, 2, 3].map(() => (app.office.editor.travel("undo"), drawn(app)));
  expect(seen).toEqual(["a", "abc", ""]);
});

test("a long history forgets its oldest changes, and never its latest", () => {
  const app = newApp();
  for (const letter of "abc") draw(app, letter.repeat(400_000));
  expect(app.office.editor.work.value.undo).toHaveLength(1);
  app.office.editor.travel("undo");
  expect(drawn(app) === "b".repeat(400_000)).toBe(true);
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

test("the engine's later hints use what it has learnt, until it gets another level", async () => {
  const engine = new LocalOfficeEngine();
  const level = newApp().office.editor.level.value;
  const first = await engine.hint([], level);
  const next = await engine.hint([first.plan[0].name]);
  expect(next).toMatchObject({ plan: first.plan.slice(1), labels: 0 });
  const sure = await engine.hint([], { ...level, chance: 100 });
  expect(sure.status).toBe("hopeless");
});
