/** Changes to a map. Each returns the same map if nothing changes. */
import { InputError } from "../../../base/errors.js";
import { EMPTY, SOLID } from "../../../office/rules/cell-kinds.js";
import { isInside, type OfficeMap, type Point } from "../../../office/rules/map.js";
import { MOST_CELLS, tooManyCells } from "../../../office/formats/map-rows.js";
import { indexOf } from "../../../office/rules/state.js";
import { clamp } from "../../state/numbers.js";

export function isEscapee({ start }: OfficeMap, { x, y }: Point): boolean {
  return x === start.x && (y === start.y || y === start.y - 1);
}

/** Paints the line between two cells, since a quick pointer skips some. */
export function painted(map: OfficeMap, from: Point, to: Point, kind: number): OfficeMap {
  const steps = Math.max(Math.abs(to.x - from.x), Math.abs(to.y - from.y), 1);
  let cells: Uint8Array | undefined;
  for (let step = 0; step <= steps; step++) {
    const x = Math.round(from.x + ((to.x - from.x) * step) / steps);
    const y = Math.round(from.y + ((to.y - from.y) * step) / steps);
    if (!isInside(map, { x, y }) || isEscapee(map, { x, y })) continue;
    const index = indexOf(map, { x, y });
    if (map.cells[index] !== kind) (cells ??= map.cells.slice())[index] = kind;
  }
  return cells ? { ...map, cells } : map;
}

/** Stands the escapee as near to `feet` as the map allows, and clears the two cells. */
export function withStart(map: OfficeMap, feet: Point): OfficeMap {
  const start = { x: clamp(feet.x, 0, map.width - 1), y: clamp(feet.y, 1, map.height - 1) };
  if (start.x === map.start.x && start.y === map.start.y) return map;
  const cells = map.cells.slice();
  cells[indexOf(map, start)] = cells[indexOf(map, start) - map.width] = EMPTY;
  return { ...map, cells, start };
}

/** Grows or crops at the right and the top, so that the ground floor stays where it is. */
export function resized(map: OfficeMap, width: number, height: number): OfficeMap {
  if (!Number.isInteger(width) || !Number.isInteger(height) || width < 1 || height < 2) {
    throw new InputError("bad-size", "a map is at least 1 cell wide and 2 high, in whole cells");
  }
  if (width * height > MOST_CELLS) throw tooManyCells();
  if (width === map.width && height === map.height) return map;
  const cells = new Uint8Array(width * height);
  const lowered = height - map.height;
  for (let y = Math.max(0, -lowered); y < map.height; y++) {
    const row = map.cells.subarray(y * map.width, y * map.width + Math.min(width, map.width));
    cells.set(row, (y + lowered) * width);
  }
  const nowhere = { x: -1, y: -1 };
  return withStart(
    { width, height, cells, start: nowhere },
    { ...map.start, y: map.start.y + lowered },
  );
}

export function emptyRoom(width: number, height: number): OfficeMap {
  const cells = new Uint8Array(width * height).fill(SOLID);
  for (let y = 1; y < height - 1; y++) cells.fill(EMPTY, y * width + 1, (y + 1) * width - 1);
  return { width, height, cells, start: { x: 2, y: height - 2 } };
}
