import { describe, expect, test } from "vitest";
import { Chart, UNKNOWN } from "../../../src/maze/agent/chart.js";
import { HOME, NOWHERE, pointOf, STEP, WIDTH } from "../../../src/maze/agent/grid.js";
import layers from "../../../src/maze/agent/map/layers.json";
import { Network } from "../../../src/maze/agent/map/network.js";
import { Lines, weighPeriods } from "../../../src/maze/agent/map/spacing.js";
import { Terrain } from "../../../src/maze/agent/map/terrain.js";
import { WEIGHTS } from "../../../src/maze/agent/weights.js";
import { parseSight } from "../../../src/maze/protocol/sight.js";
import { LAYOUTS } from "../../../src/maze/rules/layouts/layout.js";
import { openSquares } from "../../../src/maze/rules/sight-tables.js";
import { brickwork, cellOf, emptyMaze, inspect, mean, seeds } from "./support.js";

function seeing(line) {
  const chart = new Chart();
  const terrain = new Terrain(chart, new Network(layers), WEIGHTS);
  chart.record(parseSight(line));
  terrain.update();
  return { chart, terrain };
}

describe("the chart", () => {
  test("draws what has been seen", () => {
    const { chart } = seeing("1E0J2XW0M");
    expect(chart.draw()).toEqual({
      you: { row: 0, column: 0 },
      origin: { row: -2, column: -2 },
      map: ["  #    ", "  *    ", " **J*X ", "  #    "],
    });
  });

  test("refuses a sight line that contradicts an earlier one", () => {
    expect(() => seeing("W4EWW").chart.record(parseSight("W2EWW"))).toThrow("contradicts");
  });
});

describe("the spacing", () => {
  const affinities = (columns, rows = []) => {
    const axes = [columns, rows].map((used) => {
      const lines = new Lines();
      for (const line of used) lines.ends[line] = 1;
      lines.list();
      return lines;
    });
    weighPeriods(axes);
    return [...axes[0].affinity.slice(60, 64)].map((affinity) => Math.round(10 * affinity) / 10);
  };

  test.each([
    ["any line, before one is seen", [], [1, 1, 1, 1]],
    ["even lines", [10, 12, 18, 22, 24, 30, 34, 40, 42], [2, 0, 2, 0]],
    ["odd lines", [11, 13, 19, 23, 25, 31, 35, 41, 43], [0, 2, 0, 2]],
    ["every third line", [10, 13, 19, 22, 28, 34, 37, 43], [0, 3, 0, 0]],
    ["any line, once one breaks the pattern", [10, 12, 18, 22, 24, 30, 34, 40, 43], [1, 1, 1, 1]],
  ])("is learnt as %s", (_, columns, expected) => expect(affinities(columns)).toEqual(expected));

  test("of the rows is evidence about that of the columns", () => {
    expect(affinities([10], [10, 12, 18, 22, 24, 30])[1]).toBeLessThan(0.2);
    expect(affinities([10], [10, 13, 18, 22, 24, 30])[1]).toBeGreaterThan(0.8);
  });
});

test("a network rectifies its hidden units, but not its inputs or outputs", () => {
  // prettier-ignore
  const network = new Network([[[1, -1], [2, 0], [0, 1]], [[1], [-3], [0.5]]]);
  expect(network.apply(Float64Array.of(2, 1))[0]).toBe(4.5);
  expect(network.apply(Float64Array.of(-1, 0))[0]).toBe(-5.5);
});

describe("the terrain", () => {
  test("infers the corridor that another must end on, and expects most from there", () => {
    const { terrain } = seeing("W7EW5E");
    const end = HOME + 7;
    expect(terrain.ways[end]).toBe(0b1101);
    expect(terrain.ways[end + 2 * WIDTH]).not.toBe(0);
    expect(terrain.gain[end]).toBeGreaterThan(2 * terrain.gain[HOME + 3]);
  });

  test("expects nothing beyond the ends of a corridor as long as any can be", () => {
    const { terrain } = seeing("W40EW39E");
    expect(terrain.cells.every((cell) => Math.abs(pointOf(cell).column - 0.5) < 40)).toBe(true);
    expect(terrain.cells.length).toBeGreaterThan(80);
  });

  test("lets sight reach the exit and leave it, but not pass it", () => {
    const { terrain } = seeing("W2XW4E");
    const exit = HOME + 3;
    expect([terrain.sightline(HOME, exit), terrain.sightline(exit, HOME)]).toEqual([1, 3]);
    terrain.join(exit, 1);
    expect(terrain.sightline(HOME, exit + STEP[1])).toBe(NOWHERE);
  });
});

describe.each([
  ...LAYOUTS.map((layout) => [layout, (seed) => emptyMaze(seed, layout)]),
  ["brickwork, which it was not trained on", brickwork],
])("the model, on %s,", (_, mazeFor) => {
  test("predicts the number of openings within a factor of 2, and each better than a flat rate", () => {
    const guesses = seeds(12).flatMap((seed) => {
      const maze = mazeFor(seed);
      const open = new Set(openSquares(maze).map((square) => cellOf(maze, square)));
      const { chart, terrain } = inspect(maze, 40, () => {});
      const { chance } = terrain.guesswork.model;
      return chart.open.flatMap((cell) =>
        [...STEP].flatMap((step, way) =>
          chart.tiles[cell + step] === UNKNOWN
            ? [[chance[4 * cell + way], +open.has(cell + step)]]
            : [],
        ),
      );
    });
    const [claimed, rate] = [0, 1].map((index) => mean(guesses.map((guess) => guess[index])));
    expect(claimed / rate).toBeGreaterThan(0.5);
    expect(claimed / rate).toBeLessThan(2);
    const error = mean(guesses.map(([chance, isOpen]) => (chance - isOpen) ** 2));
    expect(error).toBeLessThan(0.8 * rate * (1 - rate));
  });
});
