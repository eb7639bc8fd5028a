/**
 * The layouts `shifted` and `loops`, which grow by rejection sampling. Every step adds a path that
 * meets the maze at both ends, or a loop through one of its squares, so the maze stays connected
 * and gains no dead end. Undoing any step that opens a 2 by 2 block keeps corridors one square wide.
 */
import { below, between, type Random } from "../../../base/random.js";
import { CORRIDOR, type Square, squareAt, STRIDE, WALL } from "../maze.js";
import { openSquares } from "../sight-tables.js";
import { framedGrid, type Grid, outline, solidGrid } from "./grid.js";

const MOST_TRIES = 4000;

/** Straight corridors on any row or column, inside a frame. */
export function digShifted(random: Random): Grid {
  const grid = framedGrid(...drawSize(random));
  const { rows, columns, tiles } = grid;
  return grow(grid, 3.1, () => {
    const from = squareAt(between(random, 1, rows - 2), between(random, 1, columns - 2)) | 0;
    const offset = below(random, 2) === 0 ? 1 : STRIDE;
    if (tiles[from] !== WALL) return [];
    const line: Square[] = [];
    for (let square = from; tiles[square] === WALL; square += offset) line.push(square);
    for (let square = from - offset; tiles[square] === WALL; square -= offset) line.push(square);
    return line;
  });
}

/** Overlapping outlines of rectangles, with no frame. */
export function digLoops(random: Random): Grid {
  const grid = solidGrid(...drawSize(random));
  const { rows, columns, tiles } = grid;
  return grow(grid, 3.4, (corridors) => {
    const height = between(random, 3, 15) | 0;
    const width = between(random, 4, 27) | 0;
    const top = between(random, 0, rows - height) | 0;
    const left = between(random, 0, columns - width) | 0;
    const loop = outline(top, left, height, width);
    const fresh = loop.filter((square) => tiles[square] === WALL);
    return corridors === 0 || fresh.length < loop.length ? fresh : [];
  });
}

function drawSize(random: Random): [rows: number, columns: number] {
  return [between(random, 23, 39) | 0, between(random, 47, 79) | 0];
}

/** Digs the wall squares that `propose` gives, until one square in `sparseness` is corridor. */
export function grow(
  grid: Grid,
  sparseness: number,
  propose: (corridors: number) => Square[],
): Grid {
  const { rows, columns, tiles } = grid;
  const wanted = (rows * columns) / sparseness;
  let corridors = openSquares(grid).length;
  for (let tries = 0; tries < MOST_TRIES && corridors < wanted; tries++) {
    const dug = propose(corridors);
    for (const square of dug) tiles[square] = CORRIDOR;
    if (dug.some((square) => isInOpenBlock(tiles, square))) {
      for (const square of dug) tiles[square] = WALL;
    } else corridors += dug.length;
  }
  return grid;
}

function isInOpenBlock(tiles: Uint8Array, square: Square): boolean {
  const opens = (across: number, down: number): boolean =>
    tiles[square + across] !== WALL &&
    tiles[square + down] !== WALL &&
    tiles[square + across + down] !== WALL;
  return opens(1, STRIDE) || opens(-1, STRIDE) || opens(1, -STRIDE) || opens(-1, -STRIDE);
}
