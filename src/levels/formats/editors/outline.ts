/** Which cells a shape covers. Coordinates here are in cells, and need not be whole. */
import type { Point } from "../../rules/map.js";

export interface Outline {
  readonly points: readonly Point[];
  /** False for a polyline, which has no inside. */
  readonly isClosed: boolean;
}

/** Whole cells. `right` and `bottom` are the first that are not in it. */
export interface Box {
  readonly left: number;
  readonly top: number;
  readonly right: number;
  readonly bottom: number;
}

/** Shapes drawn by hand stray off the grid, so this much of a cell's rim does not count. */
const RIM = 1 / 8;

export function rectangle(x: number, y: number, width: number, height: number): Point[] {
  const [right, bottom] = [x + width, y + height];
  return [
    { x, y },
    { x: right, y },
    { x: right, y: bottom },
    { x, y: bottom },
  ];
}

function extent(points: readonly Point[], axis: "x" | "y"): [number, number] {
  let [low, high] = [Infinity, -Infinity];
  for (const point of points)
    [low, high] = [Math.min(low, point[axis]), Math.max(high, point[axis])];
  return [low, high];
}

/** The first cell along an axis that a stretch covers, and the one after the last. */
function cellsOf([low, high]: readonly [number, number]): [number, number] {
  return [Math.floor(low + RIM), Math.ceil(high - RIM)];
}

/** A shape that is too thin to cover a cell, such as a point, moves to the cell of its middle. */
function snapped(points: readonly Point[]): Point[] {
  const [x, y] = (["x", "y"] as const).map((axis) => {
    const [low, high] = extent(points, axis);
    const [first, end] = cellsOf([low, high]);
    return first < end ? undefined : Math.floor((low + high) / 2) + 0.5;
  });
  return points.map((point) => ({ x: x ?? point.x, y: y ?? point.y }));
}

export function boxOf({ points }: Outline): Box {
  const shape = snapped(points);
  const [left, right] = cellsOf(extent(shape, "x"));
  const [top, bottom] = cellsOf(extent(shape, "y"));
  return { left, top, right, bottom };
}

/** Whether a shape is a point or a level line that lies on the line between two rows, or just below. */
export function liesOnRowLine({ points }: Outline): boolean {
  const [low, high] = extent(points, "y");
  return high - Math.floor(low) <= RIM;
}

export function moved({ points, isClosed }: Outline, dx: number, dy: number): Outline {
  return { points: points.map(({ x, y }) => ({ x: x + dx, y: y + dy })), isClosed };
}

/** The lowest cell of the middle column. Of two middle columns, it takes the right one. */
export function footOf(outline: Outline): Point {
  const [low, high] = extent(outline.points, "x");
  return { x: Math.floor((low + high) / 2), y: boxOf(outline).bottom - 1 };
}

/**
 * The covered cells in the rows from 0 to below `height`, as boxes of one row, which may overlap.
 * It is a scanline fill: a shape meets a cell if its edge passes through the cell, or else if the
 * cell lies inside it, which the even-odd rule tells along the middle of the row.
 */
export function* runsOf({ points, isClosed }: Outline, height: number): Generator<Box> {
  if (!isClosed && points.length > 2) {
    for (let at = 1; at < points.length; at++) {
      yield* runsOf({ points: points.slice(at - 1, at + 1), isClosed }, height);
    }
    return;
  }
  const shape = snapped(points);
  const [top, bottom] = cellsOf(extent(shape, "y"));
  for (let row = Math.max(0, top); row < Math.min(height, bottom); row++) {
    for (const stretch of stretchesIn(shape, row)) {
      const [left, right] = cellsOf(stretch);
      yield { left, right, top: row, bottom: row + 1 };
    }
  }
}

function stretchesIn(shape: readonly Point[], row: number): [number, number][] {
  const [upper, middle, lower] = [row + RIM, row + 0.5, row + 1 - RIM];
  const stretches: [number, number][] = [];
  const crossings: number[] = [];
  shape.forEach((a, index) => {
    const b = shape[(index + 1) % shape.length];
    const xAt = (y: number): number => a.x + ((b.x - a.x) * (y - a.y)) / (b.y - a.y);
    const [from, to] = [Math.min(a.y, b.y), Math.max(a.y, b.y)];
    if (to <= upper || from >= lower) return;
    const ends = from === to ? [a.x, b.x] : [xAt(Math.max(from, upper)), xAt(Math.min(to, lower))];
    stretches.push([Math.min(...ends), Math.max(...ends)]);
    if (from <= middle && middle < to) crossings.push(xAt(middle));
  });
  crossings.sort((a, b) => a - b);
  for (let at = 1; at < crossings.length; at += 2)
    stretches.push([crossings[at - 1], crossings[at]]);
  return stretches;
}
