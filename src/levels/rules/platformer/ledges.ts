/** Where the hero can stand, and the flights that begin there. */
import type { Point } from "../action.js";
import type { Spot } from "../map.js";
import type { End, FlightOptions } from "./contacts.js";
import { type Arc, Flights, type Slow } from "./flight.js";
import { type Motion, motionOf } from "./motion.js";
import { FALLING, holdOf, HOVERING, type LevelPhysics, type Skill, trueSpot } from "./physics.js";
import { clamp, part, type Strand } from "./strand.js";
import {
  COIN,
  FLOOR,
  GATE,
  GOAL,
  ITEM,
  KILLS,
  LADDER,
  LIFT,
  RIM,
  SOLID,
  Terrain,
  UNIT,
} from "./terrain.js";
import { able, NO_TRAIL, type Trail, using, withGate } from "./trail.js";

/** What holds the hero at a place, whatever the state of the game. A number is a spring's speed. */
export type Footing = "floor" | "Climb" | "Ride" | number | undefined;

/**
 * Places side by side, from `x` to `last`, between which the hero walks freely and touches nothing.
 * Their flights are simulated at once. Any other place is a ledge by itself.
 */
export interface Ledge extends Spot {
  readonly last: number;
}

/** A ledge is cut at multiples of this many columns, which bounds the strands of one frame. */
const LONGEST = 16;

/** How far, in cells, the feet sink into a floor that they drop through. */
const JUST_BELOW = 1e-6;

export const IMPASSABLE = SOLID | KILLS | RIM;

export class Ledges {
  readonly motion: Motion;

  constructor(
    physics: LevelPhysics,
    readonly terrain: Terrain,
  ) {
    this.motion = motionOf(physics);
  }

  /** The columns of the body at a place. */
  columnsAt(x: number): number[] {
    const { width, left } = this.terrain.block;
    return Array.from({ length: width }, (_, at) => x - left + at);
  }

  /** Those of the body's cells at a place that lie in the map. */
  cellsAt(spot: Spot): number[] {
    const { x, y } = trueSpot(spot);
    const { terrain } = this;
    const cells: number[] = [];
    for (const column of this.columnsAt(x))
      for (let row = y; row > y - terrain.block.height; row--)
        if (terrain.has(column, row)) cells.push(terrain.cell(column, row));
    return cells;
  }

  /** The place of a body that is put into a cell. A wide one may have to lie further left or right. */
  fitted({ x, y }: Point): Point {
    const { terrain } = this;
    const fits = (at: number): boolean =>
      terrain.has(at, y) && !(terrain.within(at, y) & (IMPASSABLE | GATE));
    const { width, left } = terrain.block;
    const choices = [x, ...Array.from({ length: width }, (_, at) => x + left - at)];
    return { x: choices.find(fits) ?? x, y };
  }

  footingAt(x: number, y: number): Footing {
    const { terrain } = this;
    const below = terrain.within(x, y + 1, 1);
    if (below & (SOLID | FLOOR)) {
      let spring = 0;
      for (let at = 0; at < terrain.block.width; at++)
        spring = Math.max(spring, terrain.kindAt(x - terrain.block.left + at, y + 1)?.speed ?? 0);
      return spring || "floor";
    }
    return terrain.within(x, y) & LADDER ? "Climb" : below & LIFT ? "Ride" : undefined;
  }

  /** Whether a place is on a floor, and a walk over it touches nothing. */
  isPlain(x: number, y: number): boolean {
    const { terrain } = this;
    return (
      terrain.holds(x, y) &&
      !(terrain.within(x, y) & (IMPASSABLE | GATE | COIN | ITEM | GOAL)) &&
      this.footingAt(x, y) === "floor"
    );
  }

  ledgeOf(place: Spot): Ledge {
    const spot = trueSpot(place);
    let [x, last] = [spot.x, spot.x];
    if (spot.perch || !this.isPlain(x, spot.y)) return { ...spot, last };
    while (x % LONGEST !== 0 && this.isPlain(x - 1, spot.y)) x--;
    while (
      (last + 1) % LONGEST !== 0 &&
      last + 1 < this.terrain.level.width &&
      this.isPlain(last + 1, spot.y)
    )
      last++;
    return { x, y: spot.y, last };
  }

  /** The position of a body in the middle of its block at a place. */
  middleOf(x: number): number {
    const { block, width } = this.terrain;
    return (x - block.left) * UNIT + ((block.width * UNIT - width) >> 1);
  }

  *endsFrom(ledge: Ledge, watch?: FlightOptions["watch"]): Slow<End[]> {
    const { terrain } = this;
    const motion = ledge.perch === FALLING ? { ...this.motion, step: 0 } : this.motion;
    const own = this.cellsAt(ledge);
    const ends: End[][] = [];
    // Each further simulation is needed only if the one before has met what it is about.
    for (const doubtsKeys of [false, true]) {
      let hasMetSpentKeys = false;
      for (const wantsCoins of [false, true]) {
        const flights = new Flights(terrain, motion, { wantsCoins, doubtsKeys, own, watch });
        ends.push(yield* flights.from(this.takeOffs(ledge, flights)));
        hasMetSpentKeys ||= flights.hasMetSpentKeys;
        if (!flights.contacts.hasMetCoins || watch) break;
      }
      if (!hasMetSpentKeys) break;
    }
    return ends.flat();
  }

  private takeOffs(ledge: Ledge, flights: Flights): Arc[] {
    const { terrain, motion } = this;
    const { airJumps } = motion;
    const y = ledge.y + 1;
    const lo = (ledge.x - terrain.block.left) * UNIT;
    const hi = (ledge.last - terrain.block.left + terrain.block.width) * UNIT - terrain.width;
    const at = (x: number, trail: Trail, height = y): Strand[] => [
      { lo: x, hi: x, trail, y: height, frame: 0, parent: undefined },
    ];
    if (ledge.perch === FALLING || ledge.perch === HOVERING)
      return [{ y, speed: 0, airJumps: 0, strands: at(this.middleOf(ledge.x), NO_TRAIL) }];
    if (ledge.perch && motion.wallJump) {
      const { side, quarters, airJumps: left } = holdOf(ledge.perch);
      const { speed, frames } = motion.wallJump;
      const held = { y: y - quarters / 4, airJumps: left };
      const [x, jumping] = [side > 0 ? hi : lo, able(terrain, NO_TRAIL, "Wall Jump")];
      return [
        { ...held, speed: 0, strands: at(x, NO_TRAIL, held.y) },
        {
          ...held,
          speed: -speed,
          push: frames > 0 ? { side: -side, frames } : undefined,
          strands: at(x, jumping, held.y),
        },
      ];
    }
    const footing = this.footingAt(ledge.x, ledge.y);
    const gates =
      footing === undefined
        ? this.columnsAt(ledge.x)
            .filter((x) => terrain.at(x, y) & GATE)
            .map((x) => terrain.gateAt(x, y))
        : [];
    const standing = (
      footing === undefined
        ? gates.flatMap((it) => withGate(NO_TRAIL, it, false) ?? [])
        : [using(NO_TRAIL, skillFor(footing))]
    ).flatMap((trail) =>
      flights.shuffle(
        part(at(lo, trail)[0], lo, hi),
        hi - (ledge.last - ledge.x + 1) * UNIT + 1,
        lo + (ledge.last - ledge.x + 1) * UNIT - 1,
      ),
    );
    if (typeof footing === "number")
      return [{ y, speed: -motion.speedOf(footing), airJumps, strands: standing }];
    const jumping = standing.map((it) => part(it, it.lo, it.hi, using(it.trail, "Jump")));
    const unheld = gates.reduce((trail, gate) => withGate(trail, gate, true) ?? trail, NO_TRAIL);
    const centred = ledge.x * UNIT + ((UNIT - terrain.width) >> 1);
    const fits = !(terrain.within(ledge.x - 1, ledge.y) & (IMPASSABLE | GATE));
    const falling =
      footing === undefined ? at(fits ? centred : clamp(centred, lo, hi), unheld) : [];
    return [
      { y, speed: 0, airJumps, strands: [...standing, ...falling] },
      { y, speed: -motion.jump, airJumps, strands: jumping },
      {
        y: y + JUST_BELOW,
        speed: 0,
        airJumps,
        strands: motion.dropsThrough ? flights.through(standing, y) : [],
      },
    ];
  }
}

export function skillFor(footing: Footing): Skill | undefined {
  return typeof footing === "number" ? "Bounce" : footing === "floor" ? undefined : footing;
}
