/** The layout `lattice`: corridors on even rows and columns, inside a frame. */
import { below, between, type Random } from "../../../base/random.js";
import { CORRIDOR, OFFSETS, pointOf, type Square, squareAt, WALL } from "../maze.js";
import { framedGrid, type Grid } from "./grid.js";

export function digLattice(random: Random): Grid {
  // `| 0` makes V8 store these, and every square derived from them, as integers and not doubles.
  const latticeRows = between(random, 12, 20) | 0;
  const latticeColumns = between(random, 24, 40) | 0;
  const grid = framedGrid(2 * latticeRows - 1, 2 * latticeColumns - 1);
  for (let left = Math.floor((latticeRows * latticeColumns) / 14); left > 0;) {
    const from = squareAt(2 * below(random, latticeRows), 2 * below(random, latticeColumns));
    const offset = OFFSETS[below(random, 4)];
    if (grid.tiles[from] === WALL || !canDig(grid, from + offset)) continue;
    dig(grid, from, offset, random);
    left--;
  }
  return grid;
}

function canDig({ rows, columns, tiles }: Grid, square: Square): boolean {
  const { row, column } = pointOf(square);
  return tiles[square] === WALL && row > 0 && row < rows && column > 0 && column < columns;
}

function dig(grid: Grid, from: Square, offset: number, random: Random): void {
  let square = from;
  do {
    for (square += offset; grid.tiles[square] === WALL; square += offset) {
      grid.tiles[square] = CORRIDOR;
    }
  } while (canDig(grid, square + offset) && below(random, 4) === 0);
}
