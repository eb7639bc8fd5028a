import type { Spot } from "../action.js";
import { IMPASSABLE, type Ledges, skillFor } from "./ledges.js";
import { HOVERING, type Skill } from "./physics.js";
import { COIN, FLOOR, GATE, GOAL, ITEM, LADDER, LIFT } from "./terrain.js";
import { finishing, GOAL_MARK, NO_TRAIL, taking, using, withGate } from "./trail.js";
import type { Way } from "./ways.js";

/** The moves of one cell from one footing to another: along a floor, a ladder, a lift or a slope. */
export function stepsFrom(ledges: Ledges, { x, y, perch }: Spot): Way[] {
  const { terrain } = ledges;
  const footing = ledges.footingAt(x, y);
  const ways: Way[] = [];
  const add = (verb: string, dx: number, dy: number, skill?: Skill): void => {
    const to = { x: x + dx, y: y + dy };
    const next = ledges.footingAt(to.x, to.y);
    // A slope is passed over its higher corner.
    const corner = dx !== 0 && dy !== 0 ? [{ x: dy < 0 ? x : to.x, y: Math.min(y, to.y) }] : [];
    if (next === undefined || !terrain.holds(to.x, to.y) || terrain.within(to.x, to.y) & IMPASSABLE)
      return;
    if (corner.some((it) => terrain.within(it.x, it.y) & (IMPASSABLE | GATE))) return;
    let trail = using(using(using(NO_TRAIL, skill), skillFor(footing)), skillFor(next));
    const own = ledges.cellsAt({ x, y });
    for (const cell of ledges.cellsAt(to)) {
      const { x: column, y: row } = terrain.point(cell);
      if (terrain.at(column, row) & GATE && !own.includes(cell))
        trail = withGate(trail, terrain.gateAt(column, row), true) ?? trail;
    }
    for (const cell of corner.flatMap((it) => ledges.cellsAt(it))) {
      const touch = { ...terrain.point(cell), frame: 0 };
      const flags = own.includes(cell) ? 0 : terrain.at(touch.x, touch.y);
      if (flags & ITEM) trail = taking(trail, "items", cell, touch);
      if (flags & COIN) trail = taking(trail, "coins", cell, touch);
      if (flags & GOAL) trail = finishing(trail, GOAL_MARK, touch);
    }
    ways.push({ from: x, to, trail, effort: Math.abs(dx) + (dy < 0 || dx === 0 ? 1 : 0), verb });
  };
  if (perch === HOVERING) for (const side of [-1, 1]) add("Run", side, 0);
  if (perch || footing === undefined || typeof footing === "number") return ways;
  const hasSlope = (column: number, row: number): boolean =>
    ledges.columnsAt(column).some((it) => terrain.kindAt(it, row)?.part === "slope");
  for (const side of [-1, 1]) {
    add("Run", side, 0);
    if (hasSlope(x + side, y)) add("Run", side, -1);
    if (hasSlope(x, y + 1)) add("Run", side, 1);
  }
  const rowAt = (dy: number): number => terrain.within(x, y + dy, 1);
  if (terrain.within(x, y) & LADDER) add("Climb", 0, -1, "Climb");
  else if (rowAt(0) & rowAt(1) & LIFT) add("Ride", 0, -1, "Ride");
  const isBarred = (rowAt(1) & (FLOOR | LADDER)) === FLOOR;
  if (terrain.within(x, y + 1) & LADDER && !isBarred) add("Climb", 0, 1, "Climb");
  else if (rowAt(1) & rowAt(2) & LIFT) add("Ride", 0, 1, "Ride");
  return ways;
}
