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

export function rowOf(cell: Cell): number {
  return (cell / WIDTH) | 0;
}

export function columnOf(cell: Cell): number {
  return cell % WIDTH;
}

/** A cell's position relative to the start. */
export function pointOf(cell: Cell): Point {
  return { row: rowOf(cell) - HOME_ROW, column: columnOf(cell) - HOME_COLUMN };
}
