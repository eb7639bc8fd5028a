import { EMPTY } from "./cell-kinds.js";

/** A cell of the map, counted from 0 at the top left: `y` grows downward. */
export interface Point {
  readonly x: number;
  readonly y: number;
}

export interface OfficeMap {
  readonly width: number;
  readonly height: number;
  /** The kind of each cell, row by row from the top. */
  readonly cells: Uint8Array;
  /** The feet of the escapee, who starts standing. */
  readonly start: Point;
}

export function isInside({ width, height }: OfficeMap, { x, y }: Point): boolean {
  return x >= 0 && x < width && y >= 0 && y < height;
}

/** The kind of a cell before anything is smashed. Everything outside the map is empty. */
export function cellAt(map: OfficeMap, point: Point): number {
  return isInside(map, point) ? map.cells[point.y * map.width + point.x] : EMPTY;
}
