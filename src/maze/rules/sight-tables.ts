/** What follows from a maze's tiles: its open squares, the ways on from each, and straight corridors. */
import type { Grid } from "./layouts/grid.js";
import {
  type Maze,
  type SightTables,
  type Square,
  squareAt,
  SQUARES,
  STRIDE,
  TILE_SHIFT,
  WALL,
} from "./maze.js";

/** Adds the sight tables. The fields are listed in a fixed order, so V8 gives all mazes one shape. */
export function assemble(plan: Omit<Maze, keyof SightTables>, open = listOpenSquares(plan)): Maze {
  const { rows, columns, tiles, start, exit, jugs, monsters, flask, refill, seed, style } = plan;
  const squares = new Uint8Array(SQUARES);
  for (let index = 0; index < open.length; index++) {
    const square = open[index];
    squares[square] =
      (tiles[square] << TILE_SHIFT) |
      openness(tiles[square - STRIDE]) |
      (openness(tiles[square + 1]) << 1) |
      (openness(tiles[square + STRIDE]) << 2) |
      (openness(tiles[square - 1]) << 3);
  }
  return { rows, columns, tiles, start, exit, jugs, monsters, flask, refill, seed, style, squares };
}

/** 0 for a wall and 1 for any other tile, without a branch, which would often be mispredicted. */
function openness(tile: number): number {
  return (tile + 3) >> 2;
}

const listed = new Uint16Array(SQUARES);

/** The open squares in reading order, in an array that the next call overwrites. */
export function listOpenSquares({ rows, columns, tiles }: Grid): Uint16Array {
  let count = 0;
  for (let row = 0; row < rows; row++) {
    const end = squareAt(row, columns);
    for (let square = end - columns; square < end; square++) {
      listed[count] = square;
      count += openness(tiles[square]);
    }
  }
  return listed.subarray(0, count);
}

/** In reading order. */
export function openSquares(grid: Grid): Square[] {
  return Array.from(listOpenSquares(grid));
}

/** The offset that leads along one straight corridor from a square toward another, or 0. */
export function offsetToward({ squares }: SightTables, from: Square, to: Square): number {
  const apart = Math.abs(to - from);
  if (apart === 0 || (apart >= STRIDE && apart % STRIDE !== 0)) return 0;
  const offset = (to > from ? 1 : -1) * (apart < STRIDE ? 1 : STRIDE);
  // The border stops a walk that would wrap round to the next row.
  for (let square = from + offset; square !== to; square += offset) {
    if (squares[square] === WALL) return 0;
  }
  return offset;
}
