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

/** Tables computed once from the tiles, so that looking along a corridor is one lookup. */
export interface SightTables {
  /** For each square, bit `d` is set if there is no wall next to it in direction `d`. */
  readonly ways: Uint8Array;
  /** For each open square, the first square of its east-west and of its north-south corridor. */
  readonly across: Uint16Array;
  readonly down: Uint16Array;
  /** At `4 * square + direction`: the open squares before the next wall or exit. */
  readonly reach: Uint8Array;
  /** Likewise, before the next jug; `reach` or more if none is in sight. */
  readonly jugReach: Uint8Array;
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
