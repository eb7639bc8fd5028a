/** An agent's coordinates. It starts in the middle, so a maze fits whichever way it lies. */
import type { Point } from "../protocol/direction.js";
import { MAX_COLUMNS, MAX_ROWS } from "../protocol/sight.js";

/** An index into the grid. */
export type Cell = number;

/** Room for a wall, and a little inference, beyond the farthest corridor. Even, like the rest. */
const MARGIN = 4;
export const HOME_ROW = MAX_ROWS + MARGIN;
export const HOME_COLUMN = MAX_COLUMNS + MARGIN;
export const HEIGHT = 2 * HOME_ROW;
export const WIDTH = 2 * HOME_COLUMN;
export const CELLS = HEIGHT * WIDTH;
export const HOME: Cell = HOME_ROW * WIDTH + HOME_COLUMN;

/** What a step in each direction adds to a cell. */
export const STEP = Int32Array.of(-WIDTH, 1, WIDTH, -1);

// Tables, because searches would otherwise spend much of their time dividing.
const ROWS = Uint8Array.from({ length: CELLS }, (_, cell) => cell / WIDTH);
const COLUMNS = Uint8Array.from({ length: CELLS }, (_, cell) => cell % WIDTH);

export function rowOf(cell: Cell): number {
  return ROWS[cell];
}

export function columnOf(cell: Cell): number {
  return COLUMNS[cell];
}

/** A cell's position relative to the start. */
export function pointOf(cell: Cell): Point {
  return { row: rowOf(cell) - HOME_ROW, column: columnOf(cell) - HOME_COLUMN };
}

/** The number of steps between two cells if there were no walls. */
export function spanBetween(a: Cell, b: Cell): number {
  return Math.abs(rowOf(a) - rowOf(b)) + Math.abs(columnOf(a) - columnOf(b));
}

/** How many directions are in a set of ways, which has bit `d` set for direction `d`. */
export const WAY_COUNT = Uint8Array.of(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4);

/** Stands for a direction where there is none. */
export const NOWHERE = 4;

/** The two ways along the line of a direction. */
export function straightWays(direction: number): number {
  return direction & 1 ? 0b1010 : 0b0101;
}
