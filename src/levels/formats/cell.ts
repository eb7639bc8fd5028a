import { printable } from "../../base/text.js";
import { type LevelMap, type Point, roomAt } from "../rules/map.js";

/** A cell as users name it: counted from 1 at the top left. */
export type Cell = readonly [column: number, row: number];

export function isCell(value: unknown): value is Cell {
  const isCount = (it: unknown): boolean => Number.isSafeInteger(it) && (it as number) >= 1;
  return Array.isArray(value) && value.length === 2 && isCount(value[0]) && isCount(value[1]);
}

/** Reads `COLUMN,ROW`. */
export function parseCell(text: string): Cell | undefined {
  const cell = /^\s*(\d+)\s*,\s*(\d+)\s*$/.exec(text)?.slice(1).map(Number);
  return isCell(cell) ? cell : undefined;
}

export function pointAt([column, row]: Cell): Point {
  return { x: column - 1, y: row - 1 };
}

/** In the order in which `--start` and the rules take it. */
export function describeCell({ x, y }: Point): string {
  return `column ${x + 1}, row ${y + 1}`;
}

/** A cell's place for people, who count from 1. In a world it is counted in its room, or else in that of the feet. */
export function describePoint(map: LevelMap, point: Point, feet = point): string {
  const room = roomAt(map, point) ?? roomAt(map, feet);
  const place = `row ${point.y - (room?.y ?? 0) + 1}, column ${point.x - (room?.x ?? 0) + 1}`;
  return room ? `${place} of ${printable(room.name)}` : place;
}
