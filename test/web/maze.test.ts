/** The maze page's state, with no browser. */
import { readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { makeReplay, parseReplay } from "../../src/maze/formats/replay.js";
import { describeSetup, parseMazeCommand } from "../../src/maze/formats/setup.js";
import { bundledAgent, play } from "../../src/maze/index.js";
import { STYLES } from "../../src/maze/protocol/style.js";
import { MODES } from "../../src/web/maze/state/place.js";
import { GAMES, mazeKey } from "../../src/web/maze/state/saved-game.js";
import { dropOn, messages, newApp, newStore } from "../support/app.js";
import { soon } from "../support/browser.js";
import { inRepo } from "../support/cli.js";

const fixture = (name) => readFileSync(inRepo(`test/fixtures/${name}`), "utf8");
const LOOPS = fixture("referee/replay-loops-v2.json");
const LOST = fixture("referee/replay-stderr-v1.json");
const HALL = `Y${"*".repeat(30)}X\n`;
const [NORTH, EAST, WEST] = [0, 1, 3] as const;

const movesOf = ({ arena }) => arena.shown.value.replay().replies;
const mazeOn = ({ arena }) => describeSetup(arena.shown.value.setup);
const names = ({ arena }) => arena.library.entries.value.map(({ name }) => name.value);

async function onMazePage(store = newStore()) {
  const app = newApp(store);
  await app.turnTo("maze");
  return app;
}

async function reloaded(app, store) {
  app.arena.library.save();
  const again = newApp(store);
  await again.goTo(app.place.value);
  return again;
}

test("the game that the first release stored moves in whole, and goes on", async () => {
  const items = JSON.parse(fixture("web/maze-storage-v1.json"));
  const [old, store] = [items["getaway.maze"], newStore(items)];
  const app = await onMazePage(store);
  expect(makeReplay(app.arena.own.value.replay())).toBe(makeReplay(parseReplay(old)));
  app.arena.walk(NORTH);
  const again = await reloaded(app, store);
  expect(movesOf(again)).toEqual(["N", "N", "E", "1WS", "W", "N"]);
  expect([names(again), messages(again)]).toEqual([["My game"], []]);
});

test("a saved game of version 1 opens", () => {
  const text = fixture("web/saved-game-v1.json").trimEnd();
  expect(GAMES.parse(text)).toEqual({ own: false, replay: parseReplay(LOOPS) });
});

test("a stored game that cannot be played is kept aside, and the page works", async () => {
  const damaged = LOOPS.replace("N to the exit", "up");
  const app = await onMazePage(newStore({ "getaway.maze": damaged }));
  expect(app.arena.library.unreadable.value).toMatchObject([{ text: damaged }]);
  expect([names(app), messages(app)]).toEqual([[], [expect.stringContaining("move 7")]]);
});

test("no game disappears, whatever is opened, changed or reloaded in two tabs", async () => {
  const acts = {
    walk: (app, n) => app.arena.mode.value === "play" && app.arena.walk(n % 4),
    hurl: (app, n) => app.arena.flask.toggleAim(n % 4),
    mode: (app, n) => app.arena.switchTo(MODES[n % (app.arena.hasReplay.value ? 3 : 2)]),
    maze: (app, n) => app.arena.enter({ maze: `flask: ${n % 3}\n${HALL}` }),
    style: (app, n) => app.arena.enter({ ...app.arena.shown.value.setup, style: STYLES[n % 4] }),
    file: (app, n) => dropOn(app, n % 2 ? { "hall.txt": HALL } : { "loops.json": LOOPS }),
    entry: ({ arena }, n) =>
      arena.library.entries.value.slice(n % 3, (n % 3) + 1).forEach((it) => arena.show(it)),
    takeOver: (app) => app.arena.takeOver(),
    startOver: (app) => app.arena.startOver(),
    save: (app) => app.arena.library.save(),
    hear: (app) => app.arena.library.refresh(),
  };
  const act = fc.tuple(
    fc.nat(1),
    fc.constantFrom("walk", "walk", "reload", "back", ...Object.keys(acts)),
    fc.nat(11),
  );
  const property = fc.asyncProperty(
    fc.array(act, { minLength: 25, maxLength: 40 }),
    async (script) => {
      const store = newStore();
      const tabs = [await onMazePage(store), await onMazePage(store)];
      for (const tab of tabs) await dropOn(tab, { "hall.txt": HALL });
      const places = [[], []];
      const played = new Set<string>();
      const textOf = (replay) => `${mazeKey(replay)} ${replay.replies.join(" ")}`;
      for (const [tab, name, n] of script) {
        if (name === "reload") tabs[tab] = await reloaded(tabs[tab], store);
        else if (name === "back")
          await tabs[tab].goTo(places[tab].at(-1 - (n % 3)) ?? tabs[tab].place.value);
        else await acts[name](tabs[tab], n);
        places[tab].push(tabs[tab].place.value);
        const replay = tabs[tab].arena.own.value.replay();
        if (replay.replies.length > 0) played.add(textOf(replay));
      }
      for (const tab of tabs) tab.arena.library.save();
      const kept = (await onMazePage(store)).arena.library.entries.value.map(({ content }) =>
        textOf(content.value.replay),
      );
      expect([...played].filter((game) => !kept.some((it) => it.startsWith(game)))).toEqual([]);
    },
  );
  await fc.assert(property, { numRuns: 30 });
});

test("a game under way stays in Explore while other mazes are watched", async () => {
  const app = await onMazePage();
  const { arena } = app;
  arena.walk(NORTH);
  await dropOn(app, { "loops.json": LOOPS });
  arena.switchTo("watch");
  expect(mazeOn(app)).toBe("m 8 10 4 2 78 (loops layout)");
  arena.enter({ maze: HALL });
  arena.switchTo("play");
  expect([mazeOn(app), movesOf(app)]).toEqual(["m 5 5 4 2 1234", ["N"]]);
});

test("Explore follows Watch to another maze until the first move", async () => {
  const app = await onMazePage();
  app.arena.switchTo("watch");
  app.arena.enter(parseMazeCommand("0 0 0 1 3"));
  app.arena.switchTo("play");
  expect([mazeOn(app), names(app)]).toEqual(["m 0 0 0 1 3", []]);
});

test("a style changed by mistake can be changed back, and the same maze again starts over", async () => {
  const app = await onMazePage();
  const { setup } = app.arena.own.value;
  app.arena.walk(NORTH);
  app.arena.enter({ ...setup, style: "drunk" });
  expect([movesOf(app), messages(app)]).toEqual([[], [expect.stringContaining("1 move is kept")]]);
  app.arena.enter(setup);
  expect(movesOf(app)).toEqual(["N"]);
  app.arena.enter(setup);
  expect([movesOf(app), names(app)]).toEqual([[], ["m 5 5 4 2 1234"]]);
});

test("deleting the game on screen leaves it, and undoing that keeps it whole", async () => {
  const app = await onMazePage();
  const { arena } = app;
  await dropOn(app, { "hall.txt": HALL });
  arena.walk(EAST);
  await dropOn(app, { "loops.json": LOOPS });
  const entries = arena.library.entries.value;
  for (const entry of entries) arena.library.remove(entry);
  expect([arena.mode.value, arena.hasReplay.value, movesOf(app)]).toEqual(["play", false, []]);
  arena.library.restore(entries[1]);
  arena.show(entries[1]);
  expect(movesOf(app)).toEqual(["E"]);
});

test("a pasted command keeps the choices that it does not make, and a file does not", async () => {
  const app = await onMazePage();
  await app.paste("  g loops\n  s hunter\n  m 4 2 0 4 1\n");
  await app.paste("m 4 2 0 4 2");
  expect(mazeOn(app)).toBe("m 4 2 0 4 2 (loops layout, hunter monsters)");
  await dropOn(app, { FAILED_MAZE: "m 4 2 0 4 3\n" });
  expect(mazeOn(app)).toBe("m 4 2 0 4 3");
});

test.each([
  ["a.txt", "Y****\n*   *\n*****\n", "the picture has no X"],
  ["a.txt", "flask: 2\n***X\n", "the picture has no Y"],
  ["a.txt", "refill: 2\n", "there is no picture"],
  ["a.txt", "Y*o*|*X\n", 'found "o"'],
  ["a.maze", "?\n", 'found "?"'],
  ["a.txt", "m 5 5 0 9 1\n", "from 1 to 5"],
  ["a.txt", "s shy\nm 5 5 0 2 1\n", "not a monster style"],
])(
  "a faulty maze gets the maze's message on the office page too: %s %j",
  async (name, text, why) => {
    const app = newApp();
    await dropOn(app, { [name]: text });
    expect(messages(app)).toEqual([expect.stringContaining(why)]);
  },
);

test("a hurl is never more than the flask holds, and an empty flask cannot be aimed", async () => {
  const app = await onMazePage();
  await dropOn(app, { "hall.txt": `flask: 1\n${HALL}` });
  for (const way of [EAST, WEST]) {
    app.arena.flask.toggleAim(way);
    app.arena.walk(way);
  }
  expect(movesOf(app)).toEqual(["1EE", "W"]);
});

test("a long game is saved whole, as play would save it, even before it is over", async () => {
  const maze = "Y** X\n";
  const { arena } = await onMazePage();
  arena.enter({ maze });
  arena.chooseAgent("sample_escape2");
  const { replies } = await play(bundledAgent("sample_escape2"), maze);
  arena.enter({ maze, style: "bold" });
  expect(arena.shown.value.growing.value).toBe(true);
  expect((await arena.wholeReplay()).replies).toEqual(replies);
  expect(replies).toHaveLength(10_000);
});

test("a lost replay opens at its last chance, from which the user can survive", async () => {
  const app = await onMazePage();
  const { arena } = app;
  await dropOn(app, { "lost.json": makeReplay({ maze: "X**Y****M\n", replies: [..."WEEE"] }) });
  const game = arena.shown.value;
  await soon(() => game.loss.value?.rescue?.move).toBe(4);
  expect([game.playhead.step.value, game.moment.value.rescue?.[0]]).toEqual([3, "W"]);
  arena.takeOver();
  for (let steps = 0; steps < 4; steps++) arena.walk(WEST);
  expect(arena.own.value.latest.value).toMatchObject({ outcome: "escaped", moves: 7 });
  expect(arena.library.entries.value.at(-1)?.content.value.replay.replies).toEqual([..."WEEE"]);
});

test("a reload keeps a lost replay where it was, and a watched maze and its agent", async () => {
  const store = newStore();
  let app = await onMazePage(store);
  await dropOn(app, { "lost.json": LOST });
  app = await reloaded(app, store);
  await app.arena.resumeAt(0);
  await soon(() => app.arena.shown.value.loss.value).toBeDefined();
  expect([app.arena.mode.value, app.arena.shown.value.playhead.step.value]).toEqual(["replay", 0]);

  app.arena.enter(parseMazeCommand("g shifted m 0 0 0 1 5"));
  app.arena.chooseAgent("sample_escape2");
  app = await reloaded(app, store);
  await app.arena.resumeAt(60);
  expect([mazeOn(app), app.arena.agent.value]).toEqual([
    "m 0 0 0 1 5 (shifted layout)",
    "sample_escape2",
  ]);
  expect(app.arena.shown.value.playhead.step.value).toBe(60);
});
