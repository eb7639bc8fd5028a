import { describe, expect, test } from "vitest";
import { UNKNOWN } from "../../../src/maze/agent/chart.js";
import { HOME, NOWHERE, pointOf, STEP, WIDTH } from "../../../src/maze/agent/grid.js";
import { Knowledge } from "../../../src/maze/agent/knowledge.js";
import { Lines, weighPeriods } from "../../../src/maze/agent/map/spacing.js";
import { shippedNetworks } from "../../../src/maze/agent/networks.js";
import { parseSight } from "../../../src/maze/protocol/sight.js";
import { LAYOUTS } from "../../../src/maze/rules/layouts/layout.js";
import { openSquares } from "../../../src/maze/rules/sight-tables.js";
import { brickwork, cellOf, emptyMaze, inspect, mean, seeds } from "./support.js";

function seeing(line) {
  const knowledge = new Knowledge({ flask: 0, refill: 1 }, shippedNetworks().map);
  knowledge.see(parseSight(line));
  return knowledge;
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

describe("the model", () => {
  test("infers the corridor that another must end on, and expects most from there", () => {
    const { model } = seeing("W7EW5E");
    const end = HOME + 7;
    expect(model.likelyCells()).toEqual(expect.arrayContaining([end + WIDTH, end - WIDTH]));
    expect(model.gain[end]).toBeGreaterThan(2 * model.gain[HOME + 3]);
  });

  test("expects nothing beyond the ends of a corridor as long as any can be", () => {
    const cells = seeing("W40EW39E").model.likelyCells();
    expect(cells.every((cell) => Math.abs(pointOf(cell).column - 0.5) < 40)).toBe(true);
    expect(cells.length).toBeGreaterThan(0);
  });
});

describe("the terrain", () => {
  test("lets sight reach the exit and leave it, but not pass it", () => {
    const { chart, terrain } = seeing("W9EW4E");
    const exit = (chart.exit = HOME + 3);
    expect([terrain.sightline(HOME, exit), terrain.sightline(exit, HOME)]).toEqual([1, 3]);
    expect(terrain.sightline(HOME, exit + STEP[1])).toBe(NOWHERE);
  });

  test("finds the next seen cell in each direction, as a walk would", () => {
    const { chart, terrain } = inspect(emptyMaze(3, "loops"), 80, () => {});
    const walk = (cell, way) => {
      const most = chart.toEdge(cell, way) + 1;
      return seeds(most).find((steps) => chart.tiles[cell + steps * STEP[way]] !== UNKNOWN) ?? 0;
    };
    const all = (measure) =>
      chart.open.map((cell) => [0, 1, 2, 3].map((way) => measure(cell, way)));
    expect(all((cell, way) => terrain.toSeen(cell, way))).toEqual(all(walk));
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
      const { chart, model } = inspect(maze, 40, () => {});
      const chanceOf = (cell, way) =>
        model.openings.isPlausible(cell, way)
          ? 1 / (1 + Math.exp(-shippedNetworks().map.apply(model.openings.describe(cell, way))[0]))
          : 0;
      return chart.open.flatMap((cell) =>
        [...STEP].flatMap((step, way) =>
          chart.tiles[cell + step] === UNKNOWN
            ? [[chanceOf(cell, way), +open.has(cell + step)]]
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
