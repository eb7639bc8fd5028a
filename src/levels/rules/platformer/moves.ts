/** The moves of a platformer's hero, as actions that belong to one place each. */
import type { Action } from "../action.js";
import { type Platformer, settingOf, type Spot } from "../map.js";
import type { End } from "./flight.js";
import { IMPASSABLE, type Ledge, Ledges, skillFor } from "./ledges.js";
import { holdOf, IN_THE_AIR, type Skill } from "./physics.js";
import { clamp, corridorTo, type Strand } from "./strand.js";
import { COIN, GATE, GOAL, ITEM, LADDER, LIFT, SOLID, Terrain, UNIT } from "./terrain.js";
import { dominates, isSubset, NO_TRAIL, skillsOf, type Trail, using, withGate } from "./trail.js";

/** No move takes more effort than this. */
export const MOST_EFFORT = 64;
const JUMP_EFFORT = 2;

/** A way from a column of a ledge. Its columns are not wrapped. */
interface Way {
  readonly from: number;
  readonly to?: Spot;
  readonly trail: Trail;
  readonly effort: number;
  readonly verb: string;
  /** For a flight: its last frame, the position in that, and the position at which it had best begin. */
  readonly flight?: { readonly end: End; readonly x: number; readonly start: number };
}

const known = new WeakMap<Platformer, Moves>();

/** They are made from the level as it was read, so a move keeps its name and effort all through a game. */
export function movesOf(platformer: Platformer): Moves {
  let moves = known.get(platformer);
  if (!moves) known.set(platformer, (moves = new Moves(platformer)));
  return moves;
}

export class Moves {
  readonly ledges: Ledges;
  /** The names of the game's pictures, which no move may have. */
  private readonly drawn: readonly string[];
  private readonly bySpot = new Map<string, Action[]>();

  constructor(private readonly platformer: Platformer) {
    this.ledges = new Ledges(platformer.physics, new Terrain(platformer));
    this.drawn = [
      ...new Set(platformer.actions.flatMap(({ isSkill, name }) => (isSkill ? [] : name))),
    ];
  }

  from(spot: Spot): readonly Action[] {
    const keyAt = (x: number): string => `${x} ${spot.y} ${spot.perch ?? 0}`;
    if (!this.bySpot.has(keyAt(spot.x)) && this.ledges.terrain.has(spot.x, spot.y)) {
      const ledge = this.ledges.ledgeOf(spot);
      const flights = this.needed(
        ledge,
        this.ledges.endsFrom(ledge).flatMap((end) => this.wayTo(ledge, end) ?? []),
      );
      for (let x = ledge.x; x <= ledge.last; x++) {
        const names = new Set(this.drawn);
        const ways = [
          ...(spot.perch ? [] : this.steps(x, spot.y)),
          ...flights.filter(({ from }) => from === x),
        ];
        this.bySpot.set(
          keyAt(x),
          ways.map((way) => this.actionOf(way, { ...spot, x }, names)),
        );
      }
    }
    return this.bySpot.get(keyAt(spot.x)) ?? [];
  }

  /** The moves of one cell from one footing to another: along a floor, a ladder, a lift or a slope. */
  private steps(x: number, y: number): Way[] {
    const { ledges } = this;
    const { terrain } = ledges;
    const footing = ledges.footingAt(x, y);
    const ways: Way[] = [];
    const add = (verb: string, dx: number, dy: number, skill?: Skill): void => {
      const to = { x: x + dx, y: y + dy };
      const next = ledges.footingAt(to.x, to.y);
      // A slope is passed over its higher corner.
      const corner = dx !== 0 && dy !== 0 ? [{ x: dy < 0 ? x : to.x, y: Math.min(y, to.y) }] : [];
      if (next === undefined || !terrain.has(to.x, to.y) || terrain.within(to.x, to.y) & IMPASSABLE)
        return;
      if (
        corner.some((it) => terrain.within(it.x, it.y) & (IMPASSABLE | GATE | COIN | ITEM | GOAL))
      )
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

  /** A flight from the place of the ledge that is nearest to where it goes. */
  private wayTo(ledge: Ledge, end: End): Way | undefined {
    const { ledges } = this;
    const { terrain, motion } = ledges;
    const { to, strand } = end;
    if (to && terrain.within(to.x, to.y) & IMPASSABLE) return undefined;
    if (to?.perch === IN_THE_AIR && ledges.footingAt(to.x, to.y) === "floor") return undefined;
    const trail = to ? this.withoutArrival(strand.trail, to) : strand.trail;
    const columns = [...trail.touches, ...(to ? [to] : [])].map((it) => it.x);
    const x = clamp(ledges.middleOf(columns.at(-1) ?? ledge.x), strand.lo, strand.hi);
    const [first] = corridorTo(strand, x, motion.step);
    const start = clamp(
      ledges.middleOf(clamp(columns[0] ?? ledge.x, ledge.x, ledge.last)),
      first.lo,
      first.hi,
    );
    const from = clamp(
      ledge.x + Math.round((start - ledges.middleOf(ledge.x)) / UNIT),
      ledge.x,
      ledge.last,
    );
    const jumps = skillsOf(trail).filter((it) =>
      it === "Wall Jump" ? ledge.perch && this.isLeap(strand) : it !== "Climb" && it !== "Ride",
    );
    const rows = ledge.y - (to ?? trail.touches.at(-1) ?? ledge).y;
    const travel = columns.reduce(
      (sum, column, at) => sum + Math.abs(column - (columns[at - 1] ?? from)),
      0,
    );
    const effort = clamp(travel + Math.max(0, rows) + JUMP_EFFORT * jumps.length, 1, MOST_EFFORT);
    const verb = jumps.includes("Air Jump")
      ? "Air Jump"
      : (jumps.at(0) ?? (strand.frame <= 1 && !ledge.perch && rows === 0 ? "Run" : "Drop"));
    return { from, to, trail, effort, verb, flight: { end, x, start } };
  }

  /** Whether a flight from a wall begins with a jump. One that only ends on a wall needs the same skill. */
  private isLeap(strand: Strand): boolean {
    let first = strand;
    while (first.parent) first = first.parent;
    return first.trail.skills !== 0;
  }

  /** What lies in the block where a flight ends is taken by being there, unless the order matters. */
  private withoutArrival(trail: Trail, to: Spot): Trail {
    if (trail.touches.length === 0 || trail.finish.length > 0) return trail;
    const { terrain } = this.ledges;
    const cells = this.ledges.cellsAt(to);
    const isApart = (cell: number): boolean => !cells.includes(cell);
    const touches = trail.touches.filter(({ x, y }) => isApart(terrain.cell(x, y)));
    return {
      ...trail,
      touches,
      coins: trail.coins.filter(isApart),
      items: trail.items.filter(isApart),
    };
  }

  /** Leaves out each flight whose work is done as cheaply by running, by another with some running, or by sliding. */
  private needed(ledge: Ledge, all: readonly Way[]): Way[] {
    const { ledges } = this;
    const isWalk = (y: number, from: number, to: number): boolean => {
      for (let x = Math.min(from, to) + 1; x < Math.max(from, to); x++)
        if (!ledges.isPlain(x, y)) return false;
      return [from, to].every((x) => typeof ledges.footingAt(x, y) === "string");
    };
    const isAlike = (a: Way, b: Way): boolean =>
      dominates(a.trail, b.trail, true) &&
      isSubset(a.trail.coins, b.trail.coins) &&
      isSubset(a.trail.finish, b.trail.finish);
    const replaces = (a: Way, b: Way): boolean => {
      const [first, second] = [a.to, b.to];
      if (!first || !second) return first === second && isAlike(a, b);
      if (first.perch !== second.perch || first.y !== second.y)
        return this.slidesTo(ledge, first, second) && isAlike(a, b);
      const run = Math.abs(first.x - second.x);
      if (a.effort + run + Math.abs(a.from - b.from) > b.effort || !isAlike(a, b)) return false;
      return (
        run === 0 ||
        (!first.perch && ledges.isPlain(first.x, first.y) && isWalk(first.y, first.x, second.x))
      );
    };
    const kept: Way[] = [];
    for (const way of all.toSorted((a, b) => a.effort - b.effort)) {
      const { to, from, trail } = way;
      const isIdle = to?.y === ledge.y && to.perch === ledge.perch && trail.touches.length === 0;
      if (isIdle && (to.x === from || (!to.perch && isWalk(to.y, from, to.x)))) continue;
      if (kept.some((other) => replaces(other, way))) continue;
      kept.push(way);
    }
    return kept.filter(
      (way) => !way.to?.perch || !kept.some((other) => other !== way && replaces(other, way)),
    );
  }

  /** Whether one hold is lower than another on a bare wall. The hold just below the ledge's own is the slide itself. */
  private slidesTo(ledge: Ledge, high: Spot, low: Spot): boolean {
    const [a, b] = [high, low].map(({ perch = 0, y }) =>
      perch > IN_THE_AIR ? { ...holdOf(perch), y: y - holdOf(perch).quarters / 4 } : undefined,
    );
    if (
      !a ||
      !b ||
      high.x !== low.x ||
      a.side !== b.side ||
      a.airJumps !== b.airJumps ||
      a.y >= b.y
    )
      return false;
    const own = ledge.y - holdOf(ledge.perch ?? 2).quarters / 4;
    if (ledge.perch && ledge.x === low.x && a.y <= own && own < b.y) return false;
    const { terrain } = this.ledges;
    const wall = (
      a.side > 0 ? this.ledges.columnsAt(low.x).at(-1) : this.ledges.columnsAt(low.x)[0]
    ) as number;
    for (let y = high.y + 1; y <= low.y; y++)
      if (terrain.within(low.x, y, 1) !== 0 || !(terrain.at(wall + a.side, y) & SOLID))
        return false;
    return true;
  }

  private actionOf(
    { from, to, trail, effort, verb, flight }: Way,
    feet: Spot,
    names: Set<string>,
  ): Action {
    const { y } = feet;

    const { terrain } = this.ledges;
    const { posture } = settingOf(terrain.level);
    const end = to ?? trail.touches.at(-1) ?? { x: from, y };
    const plain =
      nameOf(verb, end.x - from, end.y - y) +
      (!to?.perch ? "" : to.perch === IN_THE_AIR ? " to reach" : " to wall");
    let name = plain;
    for (let count = 2; names.has(name); count++) name = `${plain} (${count})`;
    names.add(name);
    const conditions = trail.gates.map((gate) => {
      const cell = terrain.point(gate >> 1);
      return { dx: cell.x - from, dy: cell.y - y, need: gate & 1 ? "open" : "blocked" };
    });
    const skills = skillsOf(trail);
    return {
      name,
      effort,
      chance: 100,
      from: posture,
      to: posture,
      move: { dx: terrain.wrapped(end.x) - from, dy: end.y - y },
      conditions,
      smashes: [],
      flight: {
        from: feet,
        skills,
        needs: skills.flatMap(
          (skill) =>
            this.platformer.actions.find((it) => it.isSkill && it.name === skill)?.needs ?? [],
        ),
        touches: trail.touches.map((it) => ({ ...it, x: terrain.wrapped(it.x) })),
        lands: to !== undefined,
        ...(to?.perch && { perch: to.perch }),
        arc: flight ? this.arcOf(flight) : [],
      },
    };
  }

  /** Through the corridor of frames, at as even a speed across as that allows. */
  private arcOf({ end, x: last, start }: NonNullable<Way["flight"]>): number[] {
    const { terrain, motion } = this.ledges;
    const corridor = corridorTo(end.strand, last, motion.step);
    const arc: number[] = [];
    let x = start;
    for (const [frame, { lo, hi }] of corridor.entries()) {
      if (frame > 0)
        x = clamp(
          clamp(x + (last - x) / (corridor.length - frame), x - motion.step, x + motion.step),
          lo,
          hi,
        );
      arc.push((x + terrain.width / 2) / UNIT, corridor.at(frame + 1)?.y ?? end.y);
    }
    return arc;
  }
}

/** `Jump 2 up 3 Right`, `Run Left` or `Climb Up`. */
function nameOf(verb: string, dx: number, dy: number): string {
  const isStep = ["Run", "Climb", "Ride"].includes(verb) && Math.abs(dx) <= 1;
  const rise =
    dy === 0 ? [] : isStep ? [dy < 0 ? "Up" : "Down"] : [Math.abs(dy), dy < 0 ? "up" : "down"];
  const across = dx === 0 ? [] : [...(isStep ? [] : [Math.abs(dx)]), dx < 0 ? "Left" : "Right"];
  return [verb, ...rise, ...across].join(" ");
}
