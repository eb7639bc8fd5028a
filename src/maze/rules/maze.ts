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

/** All that is fixed before the first move. */
export interface Maze extends Briefing {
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

/** The offset that leads from one square straight toward another, or 0 if none does. */
export function offsetToward(from: Square, to: Square): number {
  const gap = to - from;
  if (gap % STRIDE === 0) return Math.sign(gap) * STRIDE;
  const column = (from % STRIDE) + gap;
  return column >= 0 && column < STRIDE ? Math.sign(gap) : 0;
}

/** Whether two different squares lie in one straight corridor. */
export function inLine(tiles: Uint8Array, from: Square, to: Square): boolean {
  const offset = offsetToward(from, to);
  if (offset === 0) return false;
  let square = from;
  while (square !== to && tiles[square] !== WALL) square += offset;
  return square === to;
}
