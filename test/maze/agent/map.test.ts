import { describe, expect, test } from "vitest";
import { Chart, OPEN } from "../../../src/maze/agent/chart.js";
import { HOME, NOWHERE, STEP, WIDTH } from "../../../src/maze/agent/grid.js";
import { Frame } from "../../../src/maze/agent/map/frame.js";
import { Terrain } from "../../../src/maze/agent/map/terrain.js";
import { WEIGHTS } from "../../../src/maze/agent/weights.js";
import { parseSight } from "../../../src/maze/protocol/sight.js";
import { generateMaze } from "../../../src/maze/rules/generate.js";
import { parseParameters } from "../../../src/maze/rules/parameters.js";
import { openSquares } from "../../../src/maze/rules/sight-tables.js";
import { cellOf, inspect, seeds } from "./support.js";

function seeing(line) {
  const chart = new Chart();
  const terrain = new Terrain(chart, WEIGHTS);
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

describe("the terrain", () => {
  test("infers the corridor that another must end on, and expects most from there", () => {
    const { terrain } = seeing("W7EW5E");
    const end = HOME + 7;
    expect(terrain.ways[end]).toBe(0b1101);
    expect(terrain.ways[end + 2 * WIDTH]).not.toBe(0);
    expect(terrain.gain[end]).toBeGreaterThan(2 * terrain.gain[HOME + 3]);
  });

  test("expects side corridors only at nodes", () => {
    const { terrain } = seeing("W7EW5E");
    const sides = [1, 2, 3, 4].map((steps) => terrain.hidden[HOME + steps] > 0);
    expect(sides).toEqual([true, false, true, false]);
  });

  test("expects them anywhere once the maze has left the lattice", () => {
    const { terrain } = seeing("W7EW4E");
    expect([1, 2, 3, 4].every((steps) => terrain.gain[HOME + steps] > 1)).toBe(true);
    expect(terrain.cells).toHaveLength(12);
  });

  test("lets sight reach the exit and leave it, but not pass it", () => {
    const { terrain } = seeing("W2XW4E");
    const exit = HOME + 3;
    expect([terrain.sightline(HOME, exit), terrain.sightline(exit, HOME)]).toEqual([1, 3]);
    terrain.join(exit, 1);
    expect(terrain.sightline(HOME, exit + STEP[1])).toBe(NOWHERE);
  });

  test("is right about most of the unseen squares that it lets plans use", () => {
    let [right, inferred] = [0, 0];
    for (const seed of seeds(20)) {
      const maze = generateMaze(parseParameters(`0 0 0 1 ${seed}`));
      const open = new Set(openSquares(maze).map((square) => cellOf(maze, square)));
      const { chart, terrain } = inspect(maze, 40, () => {});
      const unseen = terrain.cells.filter((cell) => chart.tiles[cell] !== OPEN);
      inferred += unseen.length;
      right += unseen.filter((cell) => open.has(cell)).length;
    }
    expect(inferred).toBeGreaterThan(500);
    expect(right / inferred).toBeGreaterThan(0.75);
  });
});

describe("the frame", () => {
  const passChances = (line) => {
    const frame = new Frame(seeing(line).chart, HOME);
    frame.update();
    return [0, 1, 2, 3].map((direction) => frame.passChance(direction, 0));
  };

  test("is found at a corner", () => {
    const [north, , , west] = passChances("W50E30EW");
    expect(Math.max(north, west)).toBeLessThan(0.01);
  });

  test("is at both ends of a corridor as long as any can be", () => {
    const [north, east, , west] = passChances("W40EW38E");
    expect([east, west]).toEqual([0, 0]);
    expect(north).toBeGreaterThan(0.3);
  });
});
