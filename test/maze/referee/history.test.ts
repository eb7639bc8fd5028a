import { readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { makeReplay, parseReplay } from "../../../src/maze/formats/replay.js";
import { InputError, look, makeSight, reset, step } from "../../../src/maze/index.js";
import { History, historyOf } from "../../../src/maze/referee/history.js";
import { inRepo } from "../../support/cli.js";

const replies = fc.array(fc.constantFrom("N", "E", "S", "W", "3NE why"), { minLength: 150 });

test("every frame is the game as it was played", () => {
  fc.assert(
    fc.property(fc.nat(), replies, (seed, lines) => {
      const games = [reset({ monsters: 3, jugs: 30, flask: 5, refill: 2, seed })];
      const history = new History(games[0]);
      for (const reply of lines) {
        if (history.latest.outcome !== "playing") break;
        history.record(reply);
        games.push(step(games.at(-1)!, reply));
      }
      games.slice(1).forEach((game, index) => {
        const { game: shown, ...spoken } = history.frame(index + 1);
        expect({ ...shown, maze: null }).toEqual({ ...game, maze: null });
        expect(spoken).toEqual({ sight: makeSight(look(games[index])), reply: lines[index] });
      });
    }),
    { numRuns: 10 },
  );
});

test("a history keeps its capacity, and forgets what is much older", () => {
  const history = new History(reset("Y*X"), 1000);
  for (let move = 1; move <= 20_000; move++) history.record(`W ${move}`);
  expect(history.replies.length).toBeLessThan(1200);
  expect(history.earliest).toBeLessThanOrEqual(19_000);
  expect(history.frame(history.earliest).reply).toBe(`W ${history.earliest}`);
  expect(() => history.frame(history.earliest - 1)).toThrow(RangeError);
});

const fixture = (name) => readFileSync(inRepo(`test/fixtures/referee/${name}.json`), "utf8");

test.each([
  ["replay-generated-v1", "escaped", 9],
  ["replay-drawn-v1", "escaped", 8],
])("%s is still read, played and saved again", (name, outcome, moves) => {
  const replay = parseReplay(fixture(name));
  expect(historyOf(replay).latest).toMatchObject({ outcome, moves });
  expect(parseReplay(makeReplay(replay))).toEqual(replay);
});

test("a replay keeps a maze file's own style", () => {
  const text = makeReplay({ maze: "monsters: bold\nYX", replies: [] });
  expect(historyOf(parseReplay(text)).latest.maze.style).toBe("bold");
});

const sound = { version: 1, maze: "Y*X", style: "classic", replies: ["E"] };

test.each([
  ["", "it is empty"],
  [`{"version":1,`, "damaged JSON"],
  ["null", `no "version"`],
  [{ version: 3 }, "version 3"],
  [{ replies: undefined }, `"replies" is missing`],
  [{ replies: [1] }, `"replies.0" is wrong`],
  [{ replies: ["E", "?"] }, "move 2"],
  [{ replies: ["E", "E", "E"] }, "over after move 2"],
  [{ style: "shy" }, `"style" is wrong`],
  [{ maze: undefined }, `either "parameters" and "layout", or "maze"`],
  [{ maze: "Y" }, "its maze: the picture has no X"],
])("the damaged replay %j is refused", (damage, cause) => {
  const text = typeof damage === "string" ? damage : JSON.stringify({ ...sound, ...damage });
  expect(() => historyOf(parseReplay(text))).toThrow(InputError);
  expect(() => historyOf(parseReplay(text))).toThrow(cause);
});
