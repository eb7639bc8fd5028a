/** The games that the policy learns from: any number of monsters and jugs, in any style. */
import { below, between, pick, type Random, randomStream } from "../../src/base/random.js";
import { type Style, STYLES } from "../../src/maze/protocol/style.js";
import { populate } from "../../src/maze/rules/generate.js";
import { type Grid, solidGrid } from "../../src/maze/rules/layouts/grid.js";
import { CORRIDOR, type Maze, pointOf, squareAt } from "../../src/maze/rules/maze.js";
import { openSquares } from "../../src/maze/rules/sight-tables.js";
import { InputError } from "../../src/base/errors.js";
import { drawGrid } from "./mazes.js";

const GAME_STREAM = 4;
/** Every style, with more of the default and of the hardest. */
const MIX: readonly Style[] = [...STYLES, "classic", "classic", "bold"];
/** One game in so many is in a small scribble, such as people draw. */
const SCRIBBLE_RATE = 6;

export function trainingGame(seed: number): Maze {
  const random = randomStream(seed, GAME_STREAM);
  for (;;) {
    const isScribble = below(random, SCRIBBLE_RATE) === 0;
    const grid = isScribble ? scribble(random) : drawGrid(random);
    const size = openSquares(grid).length;
    const scaled = (count: number): number => Math.ceil((count * size) / (isScribble ? 450 : 630));
    if (isScribble && !hasBends(grid)) continue;
    const crowd = pick(random, [1, 8, 12, 12, 16, 16, 24, 24]);
    // Most deaths come with an empty flask, so many games have no juice at all.
    const isDry = below(random, 4) === 0;
    const parameters = {
      monsters: scaled(between(random, Math.floor(crowd / 3), crowd)),
      jugs: scaled(isDry ? 0 : between(random, 0, pick(random, [6, 12, 24]))),
      flask: isDry || below(random, 2) === 0 ? 0 : between(random, 1, pick(random, [4, 12])),
      refill: between(random, 1, 5),
      seed,
    };
    try {
      return populate(grid, parameters, pick(random, MIX), random);
    } catch (error) {
      // A scribble may have no room for them.
      if (!(error instanceof InputError)) throw error;
    }
  }
}

/** A few strokes of the pen, which may leave dead ends. */
function scribble(random: Random): Grid {
  const grid = solidGrid(15, 31);
  const scale = pick(random, [1, 2, 2]);
  let [row, column] = [6, 14];
  const strokes = between(random, 3, pick(random, [5, 10, 24]));
  for (let stroke = 0; stroke < strokes; stroke++) {
    const sign = pick(random, [-1, 1]);
    for (let left = scale * between(random, 2, stroke % 2 ? 4 : 7); left > 0; left--) {
      if (stroke % 2) row = Math.min(grid.rows - 1, Math.max(0, row + sign));
      else column = Math.min(grid.columns - 1, Math.max(0, column + sign));
      grid.tiles[squareAt(row, column)] = CORRIDOR;
    }
  }
  return grid;
}

/** Whether no square sees all the others, so that there is a place for the exit. */
function hasBends(grid: Grid): boolean {
  const points = openSquares(grid).map(pointOf);
  return points.every((a) => points.some((b) => a.row !== b.row && a.column !== b.column));
}
