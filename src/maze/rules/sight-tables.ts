/** Precomputes what can be seen from each square of a maze. */
import { type Direction, DIRECTIONS } from "../protocol/direction.js";
import type { Grid } from "./layouts/grid.js";
import {
  EXIT,
  JUG,
  type Maze,
  OFFSETS,
  type Square,
  squareAt,
  SQUARES,
  STRIDE,
  type SightTables,
  WALL,
} from "./maze.js";

/** Adds the sight tables. The fields are listed in a fixed order, so V8 gives all mazes one shape. */
export function assemble(plan: Omit<Maze, keyof SightTables>, open = openSquares(plan)): Maze {
  const { rows, columns, tiles, start, exit, jugs, monsters, flask, refill, seed, style } = plan;
  const { ways, across, down, reach, jugReach } = sightTablesOf(tiles, open);
  // prettier-ignore
  return {
    rows, columns, tiles, start, exit, jugs, monsters, flask, refill, seed, style,
    ways, across, down, reach, jugReach,
  };
}

function sightTablesOf(tiles: Uint8Array, open: readonly Square[]): SightTables {
  // Allocating is much of the cost of a maze, so the tables share one block.
  const block = new ArrayBuffer(13 * SQUARES);
  const across = new Uint16Array(block, 0, SQUARES);
  const down = new Uint16Array(block, 2 * SQUARES, SQUARES);
  const ways = new Uint8Array(block, 4 * SQUARES, SQUARES);
  const reach = new Uint8Array(block, 5 * SQUARES, 4 * SQUARES);
  const jugReach = new Uint8Array(block, 9 * SQUARES, 4 * SQUARES);
  for (const square of open) {
    across[square] = across[square - 1] || square;
    down[square] = down[square - STRIDE] || square;
  }
  const tables = { ways, across, down, reach, jugReach };
  for (const direction of DIRECTIONS) measure(tiles, open, direction, tables);
  return tables;
}

/** Fills in one direction. An entry extends that of the next square, so far squares come first. */
function measure(
  tiles: Uint8Array,
  open: readonly Square[],
  direction: Direction,
  { ways, reach, jugReach }: SightTables,
): void {
  const offset = OFFSETS[direction];
  for (let index = 0; index < open.length; index++) {
    const square = open[offset < 0 ? index : open.length - 1 - index];
    const next = tiles[square + offset];
    if (next === WALL) continue;
    ways[square] |= 1 << direction;
    if (next === EXIT) continue;
    const here = 4 * square + direction;
    const there = here + 4 * offset;
    reach[here] = reach[there] + 1;
    jugReach[here] = next === JUG ? 0 : jugReach[there] + 1;
  }
}

/** In reading order. */
export function openSquares({ rows, columns, tiles }: Grid): Square[] {
  const open: Square[] = [];
  for (let row = 0; row < rows; row++) {
    const end = squareAt(row, columns);
    for (let square = end - columns; square < end; square++) {
      if (tiles[square] !== WALL) open.push(square);
    }
  }
  return open;
}

/** The offset that leads along one straight corridor from a square toward another, or 0. */
export function offsetToward({ across, down }: SightTables, from: Square, to: Square): number {
  if (from === to) return 0;
  const sign = to > from ? 1 : -1;
  return across[from] === across[to] ? sign : down[from] === down[to] ? sign * STRIDE : 0;
}
