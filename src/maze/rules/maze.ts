import type { Briefing } from "../protocol/briefing.js";
import type { Point } from "../protocol/direction.js";
import { MAX_COLUMNS, MAX_ROWS } from "../protocol/sight.js";
import type { Style } from "../protocol/style.js";

/** An index into the largest maze with a border of wall around it. Order is reading order. */
export type Square = number;

export const STRIDE = MAX_COLUMNS + 2;
export const SQUARES = STRIDE * (MAX_ROWS + 2);

/** What a step in each direction adds to a square. */
export const OFFSETS: readonly number[] = [-STRIDE, 1, STRIDE, -1];

export const WALL = 0;
export const CORRIDOR = 1;
export const JUG = 2;
export const EXIT = 3;

export interface Jug {
  readonly square: Square;
  readonly capacity: number;
}

/** The two parts of an entry of `SightTables.squares`. */
export const WAY_BITS = 15;
export const TILE_SHIFT = 4;

/**
 * All that a move reads of the maze, in a byte a square. Sight walks along it: where many games take
 * turns, a table of distances costs more to make and to keep in the processor's cache than it saves.
 */
export interface SightTables {
  /** 0 for a wall. Otherwise bits 4 and 5 are the tile, and bit `d` is set if direction `d` is open. */
  readonly squares: Uint8Array;
}

/** All that is fixed before the first move. */
export interface Maze extends Briefing, SightTables {
  readonly rows: number;
  readonly columns: number;
  /** `WALL`, `CORRIDOR`, `JUG` or `EXIT` for each square. Never written to. */
  readonly tiles: Uint8Array;
  readonly start: Square;
  readonly exit: Square;
  readonly jugs: readonly Jug[];
  /** Where the monsters start, in the order in which they act. */
  readonly monsters: readonly Square[];
  readonly style: Style;
  /** Seeds the monsters' choices. */
  readonly seed: number;
}

export function squareAt(row: number, column: number): Square {
  return (row + 1) * STRIDE + column + 1;
}

export function pointOf(square: Square): Point {
  return { row: Math.floor(square / STRIDE) - 1, column: (square % STRIDE) - 1 };
}
