import { IMPASSABLE, type Ledges, skillFor } from "./ledges.js";
import type { Skill } from "./physics.js";
import { COIN, GATE, GOAL, ITEM, LADDER, LIFT } from "./terrain.js";
import { NO_TRAIL, using, withGate } from "./trail.js";
import type { Way } from "./ways.js";

/** The moves of one cell from one footing to another: along a floor, a ladder, a lift or a slope. */
export function stepsFrom(ledges: Ledges, x: number, y: number): Way[] {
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
    if (corner.some((it) => terrain.within(it.x, it.y) & (IMPASSABLE | GATE | COIN | ITEM | GOAL)))
      return;
    let trail = using(using(using(NO_TRAIL, skill), skillFor(footing)), skillFor(next));
    const own = ledges.cellsAt({ x, y });
    for (const cell of ledges.cellsAt(to)) {
      const { x: column, y: row } = terrain.point(cell);
      if (terrain.at(column, row) & GATE && !own.includes(cell))
        trail = withGate(trail, terrain.gateAt(column, row), true) ?? trail;
    }
    ways.push({ from: x, to, trail, effort: Math.abs(dx) + (dy < 0 || dx === 0 ? 1 : 0), verb });
  };
  if (footing === undefined || typeof footing === "number") return ways;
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
  if (terrain.within(x, y + 1) & LADDER) add("Climb", 0, 1, "Climb");
  else if (rowAt(1) & rowAt(2) & LIFT) add("Ride", 0, 1, "Ride");
  return ways;
}
