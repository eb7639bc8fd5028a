/** The layout `lattice`: corridors on even rows and columns, inside a frame. */
import { below, between, type Random } from "../../../base/random.js";
import { CORRIDOR, OFFSETS, pointOf, type Square, squareAt, WALL } from "../maze.js";
import { framedGrid, type Grid } from "./grid.js";

export interface LatticeSize {
  /** The least and the most lattice rows, and likewise columns. */
  readonly rows: readonly [number, number];
  readonly columns: readonly [number, number];
  /**
   * One corridor is dug for this many lattice squares. A corridor may fill a whole row or column, so
   * with more corridors than there are of those inside the frame, digging might never end.
   */
  readonly squaresPerCorridor: number;
}

const FULL_SIZE: LatticeSize = { rows: [12, 20], columns: [24, 40], squaresPerCorridor: 14 };

/** The lattices of the Gymnasium environment's tiers. */
export const SIZES = {
  small: { rows: [5, 6], columns: [6, 8], squaresPerCorridor: 8 },
  medium: { rows: [7, 9], columns: [10, 14], squaresPerCorridor: 10 },
  large: { rows: [9, 12], columns: [16, 23], squaresPerCorridor: 12 },
} as const satisfies Record<string, LatticeSize>;

export type Size = keyof typeof SIZES;

export function digLattice(random: Random, size = FULL_SIZE): Grid {
  // `| 0` makes V8 store these, and every square derived from them, as integers and not doubles.
  const latticeRows = between(random, ...size.rows) | 0;
  const latticeColumns = between(random, ...size.columns) | 0;
  const grid = framedGrid(2 * latticeRows - 1, 2 * latticeColumns - 1);
  for (let left = Math.floor((latticeRows * latticeColumns) / size.squaresPerCorridor); left > 0;) {
    const from = squareAt(2 * below(random, latticeRows), 2 * below(random, latticeColumns));
    const offset = OFFSETS[below(random, 4)];
    if (grid.tiles[from] === WALL || !canDig(grid, from + offset)) continue;
    dig(grid, from, offset, random);
    left--;
  }
  return grid;
}

function canDig({ rows, columns, tiles }: Grid, square: Square): boolean {
  if (tiles[square] !== WALL) return false;
  const { row, column } = pointOf(square);
  return row > 0 && row < rows && column > 0 && column < columns;
}

function dig(grid: Grid, from: Square, offset: number, random: Random): void {
  let square = from;
  do {
    for (square += offset; grid.tiles[square] === WALL; square += offset) {
      grid.tiles[square] = CORRIDOR;
    }
  } while (canDig(grid, square + offset) && below(random, 4) === 0);
}
