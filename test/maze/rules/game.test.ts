import { describe, expect, test } from "vitest";
import scenarios from "../../../cases/maze/scenarios.json";
import { parseMaze } from "../../../src/maze/formats/maze-file.js";
import { parseReply } from "../../../src/maze/protocol/reply.js";
import { makeSight } from "../../../src/maze/protocol/sight.js";
import { STYLES } from "../../../src/maze/protocol/style.js";
import { look, newGame, step } from "../../../src/maze/rules/game.js";
import { generateMaze } from "../../../src/maze/rules/generate.js";
import { WALL } from "../../../src/maze/rules/maze.js";
import { monstersOf } from "../../../src/maze/rules/monster-state.js";
import { parseParameters } from "../../../src/maze/rules/parameters.js";
import { picture } from "../../../src/maze/rules/picture.js";

const after = (file, replies) =>
  replies
    .split(" ")
    .map(parseReply)
    .reduce(step, newGame(parseMaze(file)));

/** Every picture that the replies can lead to. */
const pictures = (file, replies) => [
  ...new Set(
    Array.from({ length: 40 }, (_, seed) =>
      picture(after(`seed: ${seed}\n${file}`, replies)).join("\n"),
    ).sort(),
  ),
];

test.each(scenarios)("$name", ({ maze, replies, sights, outcome }) => {
  let game = newGame(parseMaze(maze));
  const seen = replies.map((reply) => {
    const sight = makeSight(look(game));
    game = step(game, parseReply(reply));
    return sight;
  });
  expect(seen).toEqual(sights);
  expect(game).toMatchObject({ outcome, moves: replies.length });
});

describe("styles", () => {
  test("a classic monster keeps going, and a drunk one may turn back", () => {
    expect(pictures("YX M***", "N N")).toEqual(["YX **M*"]);
    expect(pictures("monsters: drunk\nYX M***", "N N")).toEqual(["YX **M*", "YX M***"]);
  });

  test("at a fork a classic monster may go either way, and a hunter follows you", () => {
    const fork = "M*Y**\n  *\n  **X";
    expect(pictures(fork, "S S E")).toEqual(["***M*\n  *\n  *YX", "*****\n  M\n  *YX"].sort());
    expect(pictures(`monsters: hunter\n${fork}`, "S S E")).toEqual(["*****\n  M\n  *YX"]);
  });

  test("a hunter goes to where it last saw you, and then to where you stepped", () => {
    const file = "monsters: hunter\n  * *\nM***Y*\n  * *\n    **X";
    expect(pictures(file, "S S E S S")).toEqual(["  * *\n******\n  * M\n    *YX"]);
  });

  test("a hunter that was startled out of line forgets you", () => {
    const file = "monsters: hunter\nY\n*M\n *\n *\n X";
    expect(pictures(file, "S W")).toEqual(["*\nY*\n *\n M\n X"]);
  });
});

test("the picture shows what hides what", () => {
  expect(picture(after("flask: 3\nrefill: 5\nY4*M*X", "E 3EN"))).toEqual(["*0I**X"]);
});

test("a step leaves the game that it was given as it was", () => {
  const game = after("flask: 3\nY4***M*X\n     *", "E");
  const copy = structuredClone(game);
  const next = step(game, parseReply("2EW"));
  expect(game).toEqual(copy);
  expect(step(copy, parseReply("2EW"))).toEqual(next);
});

test("a game that is over stays over", () => {
  expect(after("YX", "E W W")).toMatchObject({ outcome: "escaped", moves: 1 });
});

test.each(STYLES)("%s monsters keep to the corridors and never share a square", (style) => {
  let moves = 0;
  for (let seed = 0; seed < 20; seed++) {
    let game = newGame(generateMaze(parseParameters(`60 5 99 1 ${seed}`), style));
    for (; game.outcome === "playing"; moves++) {
      game = step(game, { hurl: { units: 2, direction: moves % 4 }, step: (moves >> 2) % 4 });
      const squares = monstersOf(game).map(({ square }) => square);
      expect(new Set(squares.filter((square) => game.maze.tiles[square] !== WALL)).size).toBe(60);
    }
  }
  expect(moves).toBeGreaterThan(200);
});
