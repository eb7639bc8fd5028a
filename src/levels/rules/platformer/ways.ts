/** Chooses, of all the flights from a ledge, those that a plan or a softlock may need, and prices them. */
import type { Spot } from "../map.js";
import type { End } from "./contacts.js";
import type { Slow } from "./flight.js";
import { IMPASSABLE, type Ledge, type Ledges } from "./ledges.js";
import { holdOf, HOVERING } from "./physics.js";
import { clamp, corridorTo } from "./strand.js";
import { COIN, ITEM, SOLID, UNIT } from "./terrain.js";
import { isAlike, skillsOf, type Trail, trailOf } from "./trail.js";

/** No move takes more effort than this. */
export const MOST_EFFORT = 64;
const JUMP_EFFORT = 2;

/** A way from a column of a ledge. Its columns are not wrapped. */
export interface Way {
  readonly from: number;
  readonly to?: Spot;
  readonly trail: Trail;
  readonly effort: number;
  readonly verb: string;
  /** For a flight: its last frame, the position in that, and the position at which it had best begin. */
  readonly flight?: { readonly end: End; readonly x: number; readonly start: number };
}

/** Leaves out each flight whose work is done as cheaply by running, by another with some running, or by sliding. */
export function* flightsFrom(ledges: Ledges, ledge: Ledge): Slow<Way[]> {
  const all = highestHolds(ledges, ledge, yield* ledges.endsFrom(ledge)).flatMap(
    (end) => wayTo(ledges, ledge, end) ?? [],
  );
  const replaces = (a: Way, b: Way): boolean => {
    const first = a.to;
    const second = b.to;
    if (!first || !second) return first === second && isAlike(a.trail, b.trail);
    if (first.y !== second.y || first.perch !== second.perch) return false;
    const run = Math.abs(first.x - second.x);
    if (a.effort + run + Math.abs(a.from - b.from) > b.effort || !isAlike(a.trail, b.trail))
      return false;
    return (
      run === 0 ||
      (!first.perch &&
        ledges.isPlain(first.x, first.y) &&
        isWalk(ledges, first.y, first.x, second.x))
    );
  };
  const kept: Way[] = [];
  for (const [count, way] of all.sort((a, b) => a.effort - b.effort).entries()) {
    if (!kept.some((other) => replaces(other, way))) kept.push(way);
    if (count % 100 === 99) yield 200 + kept.length;
  }
  return kept;
}

/** Whether the hero can run from one place of a row to another, and touch nothing between. */
function isWalk(ledges: Ledges, y: number, from: number, to: number): boolean {
  for (let x = Math.min(from, to) + 1; x < Math.max(from, to); x++)
    if (!ledges.isPlain(x, y)) return false;
  return (
    typeof ledges.footingAt(from, y) === "string" && typeof ledges.footingAt(to, y) === "string"
  );
}

/** Of the holds on a bare stretch of wall only the highest is kept, as the hero can slide from one hold to the next. */
function highestHolds(ledges: Ledges, ledge: Ledge, ends: End[]): End[] {
  if (!ledges.motion.wallJump) return ends;
  const { terrain } = ledges;
  const isHold = (spot?: Spot): boolean => (spot?.perch ?? 0) > HOVERING;
  const heightOf = (spot?: Spot): number => (spot?.y ?? 0) - holdOf(spot?.perch ?? 0).quarters / 4;
  const holds = ends.filter(({ to }) => isHold(to)).sort((a, b) => heightOf(a.to) - heightOf(b.to));
  /** For each wall: the lowest row so far, and the trails that reach the stretch above it. */
  const walls = new Map<number, { row: number; trails: Trail[] }>();
  const highest = holds.filter(({ to, strand: { trail } }) => {
    const { x, y, perch = 0 } = to as Spot;
    const { side, quarters, airJumps } = holdOf(perch);
    // A slide goes down to the next whole cell.
    const isSlide = isHold(ledge) && x === ledge.x && heightOf(to) > heightOf(ledge);
    if (isSlide && quarters > 0) return false;
    const key = 4 * (8 * x + airJumps) + side + 1 + Number(isSlide);
    const wall = walls.get(key) ?? { row: y, trails: [] };
    const column =
      side > 0 ? x - terrain.block.left + terrain.block.width : x - terrain.block.left - 1;
    while (wall.row < y)
      if (terrain.within(x, ++wall.row, 1) !== 0 || !(terrain.at(column, wall.row) & SOLID))
        wall.trails = [];
    walls.set(key, wall);
    return !wall.trails.some((it) => isAlike(it, trail)) && wall.trails.push(trail);
  });
  return [...ends.filter(({ to }) => !isHold(to)), ...highest];
}

/** A flight from the place of the ledge that is nearest to where it goes. Undefined if it is of no use. */
function wayTo(ledges: Ledges, ledge: Ledge, end: End): Way | undefined {
  const { terrain, motion } = ledges;
  const { to, strand } = end;
  const trail = to ? withoutArrival(ledges, strand.trail, to) : strand.trail;
  const { touches } = trail;
  if (to?.y === ledge.y && to.perch === ledge.perch && touches.length === 0) {
    const nearest = clamp(to.x, ledge.x, ledge.last);
    if (to.x === nearest || (!to.perch && isWalk(ledges, to.y, nearest, to.x))) return undefined;
  }
  if (to && terrain.within(to.x, to.y) & IMPASSABLE) return undefined;
  if (to?.perch && to.perch <= HOVERING && ledges.footingAt(to.x, to.y) === "floor")
    return undefined;
  const last = to ?? touches.at(-1) ?? ledge;
  const x = within(ledges.middleOf(last.x), strand.lo, strand.hi, motion.step);
  const { lows, highs, first } = corridorTo(strand, x, motion.step);
  const start = within(
    ledges.middleOf(clamp((touches.at(0) ?? last).x, ledge.x, ledge.last)),
    lows[0],
    highs[0],
    motion.step,
  );
  const from = clamp(
    ledge.x + Math.round((start - ledges.middleOf(ledge.x)) / UNIT),
    ledge.x,
    ledge.last,
  );
  // A flight that only ends on a wall needs the skill too, but makes no such jump.
  const jumps = skillsOf(trail).filter((it) =>
    it === "Wall Jump" ? ledge.perch && first.trail.skills !== 0 : it !== "Climb" && it !== "Ride",
  );
  let [travel, column] = [0, from];
  for (const point of touches) [travel, column] = [travel + Math.abs(point.x - column), point.x];
  const rise = ledge.y - last.y;
  const effort = clamp(
    travel + Math.abs(last.x - column) + Math.max(0, rise) + JUMP_EFFORT * jumps.length,
    1,
    MOST_EFFORT,
  );
  const isRun = strand.frame <= 1 && !ledge.perch && rise === 0;
  const verb = jumps.includes("Air Jump") ? "Air Jump" : (jumps.at(0) ?? (isRun ? "Run" : "Drop"));
  return { from, to, trail, effort, verb, flight: { end, x, start } };
}

/** The nearest position that keeps a little clear of two bounds, so that an arc grazes no corner if it need not. */
function within(x: number, lo: number, hi: number, step: number): number {
  const clearance = Math.min((hi - lo) >> 1, step + UNIT / 16);
  return clamp(x, lo + clearance, hi - clearance);
}

/** What lies in the block where a flight ends is taken by being there, unless the order matters. */
function withoutArrival(ledges: Ledges, trail: Trail, to: Spot): Trail {
  const { terrain } = ledges;
  if (
    trail.touches.length === 0 ||
    trail.finish.length > 0 ||
    !(terrain.within(to.x, to.y) & (COIN | ITEM))
  )
    return trail;
  const cells = ledges.cellsAt(to);
  const isApart = (cell: number): boolean => !cells.includes(cell);
  const touches = trail.touches.filter(({ x, y }) => isApart(terrain.cell(x, y)));
  return trailOf(
    trail.skills,
    trail.gates,
    trail.items.filter(isApart),
    trail.coins.filter(isApart),
    trail.finish,
    touches,
  );
}

/** The x and y of the middle of the feet at each frame, at as even a speed across as the corridor allows. */
export function arcOf(
  { terrain, motion }: Ledges,
  { end, x: last, start }: NonNullable<Way["flight"]>,
): number[] {
  const { lows, highs } = corridorTo(end.strand, last, motion.step);
  const frames = end.strand.frame + 1;
  const arc = new Array<number>(2 * frames).fill(end.y);
  for (let frame = 0, x = start; frame < frames; frame++) {
    const aim = within(x + (last - x) / (frames - frame), lows[frame], highs[frame], motion.step);
    if (frame > 0)
      x = clamp(clamp(aim, x - motion.step, x + motion.step), lows[frame], highs[frame]);
    arc[2 * frame] = (x + terrain.width / 2) / UNIT;
  }
  for (let { strand } = end; strand.parent; strand = strand.parent)
    arc[2 * strand.frame - 1] = strand.y;
  return arc;
}
