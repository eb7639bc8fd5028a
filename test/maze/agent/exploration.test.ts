import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { escapeAgent } from "../../../src/maze/agent/escape.js";
import { plainAgent } from "../../../src/maze/agent/plain.js";
import { parseMaze } from "../../../src/maze/formats/maze-file.js";
import { generateMaze } from "../../../src/maze/rules/generate.js";
import { LAYOUTS } from "../../../src/maze/rules/layouts/layout.js";
import { parseParameters } from "../../../src/maze/rules/parameters.js";
import { emptyMaze, mean, play, seeds } from "./support.js";

const MOVES = [
  [-1, 0],
  [0, 1],
  [1, 0],
  [0, -1],
];

/** A connected scribble: dead ends, rooms and corridors, on the lattice if every stroke is even. */
const drawing = (marks) =>
  fc
    .record({
      strokes: fc.array(fc.tuple(fc.nat(3), fc.integer({ min: 1, max: 9 })), {
        minLength: 2,
        maxLength: 80,
        size: "max",
      }),
      scale: fc.constantFrom(1, 2),
      places: fc.array(fc.nat(), { minLength: marks.length, maxLength: marks.length }),
      refill: fc.integer({ min: 1, max: 5 }),
    })
    .map(({ strokes, scale, places, refill }) => {
      const rows = Array.from({ length: 40 }, () => Array(80).fill(" "));
      let [row, column] = [20, 40];
      const open = [];
      for (const [direction, length] of [[1, 9], ...strokes]) {
        for (let steps = 0; steps < scale * length; steps++) {
          row = Math.min(38, Math.max(0, row + MOVES[direction][0]));
          column = Math.min(78, Math.max(0, column + MOVES[direction][1]));
          if (rows[row][column] === " ") open.push([row, column]);
          rows[row][column] = "*";
        }
      }
      [...marks].forEach((mark, index) => {
        const [[r, c]] = open.splice(places[index] % open.length, 1);
        rows[r][c] = mark;
      });
      return `refill: ${refill}\n${rows.map((line) => line.join("")).join("\n")}`;
    });

const room = ["Y".padEnd(80, "*"), ...Array(38).fill("*".repeat(80)), "X".padStart(80, "*")];
const snake = Array.from({ length: 39 }, (_, row) =>
  row % 2 === 0 ? "*".repeat(79) : row % 4 === 1 ? "*".padStart(79) : "*",
);

describe.each([
  ["escape2", escapeAgent],
  ["the plain agent", plainAgent],
])("without monsters, %s", (_, newAgent) => {
  test("escapes every drawn maze", () => {
    fc.assert(
      fc.property(
        drawing("YX19"),
        (file) => play(newAgent(), parseMaze(file)).outcome === "escaped",
      ),
      { numRuns: 60 },
    );
  });

  test("escapes every generated maze", () => {
    fc.assert(
      fc.property(fc.nat(20), fc.nat(), fc.constantFrom(...LAYOUTS), (jugs, seed, layout) => {
        const maze = generateMaze(parseParameters(`0 ${jugs} 0 3 ${seed}`), "classic", layout);
        return play(newAgent(), maze).outcome === "escaped";
      }),
      { numRuns: 40 },
    );
  });

  test.each([
    ["the largest room", room.join("\n")],
    ["the longest corridor", `Y${snake.join("\n").slice(1, -1)}X`],
    ["a long corridor with the exit back at its start", `X\n**Y${snake.join("\n").slice(3)}`],
    ["a door in a dead end", "Y********\n*  *    *\n*  X    *\n*       *\n*********"],
  ])("escapes %s", (_, file) => {
    expect(play(newAgent(), parseMaze(file)).outcome).toBe("escaped");
  });
});

test("in the largest room, escape2 finds the far corner without standing on every square", () => {
  expect(play(escapeAgent(), parseMaze(room.join("\n"))).moves).toBeLessThan(1000);
});

test("among monsters, every game of escape2 on a drawn maze comes to an end", () => {
  fc.assert(
    fc.property(
      drawing("YX3MM"),
      fc.constantFrom("classic", "drunk", "bold", "hunter"),
      (file, style) => {
        return play(escapeAgent(), { ...parseMaze(file), style }).outcome !== "playing";
      },
    ),
    { numRuns: 20 },
  );
});

test.each(LAYOUTS)("on %s, escape2 sees more in 50 moves than the plain agent", (layout) => {
  const [ours, plain] = [escapeAgent(), plainAgent()].map((agent) =>
    mean(
      seeds(20).map((seed) => {
        const { moves } = play(agent, emptyMaze(seed, layout), 50);
        return agent.view().map.join("").replace(/[^*]/g, "").length / moves;
      }),
    ),
  );
  expect(ours).toBeGreaterThan(1.1 * plain);
});
