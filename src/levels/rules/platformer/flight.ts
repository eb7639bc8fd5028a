/**
 * Every flight of the body from some take-offs, frame by frame.
 *
 * The body may move across by any distance, so this is interval simulation: all positions that share a
 * height and a speed are a few strands, which a frame widens and the cells cut. An arc is the frames
 * under gravity alone. A head bump, a short hop or an air jump begins another, and arcs that begin alike
 * are flown together. An arc leads only to arcs of a later stage, so each is flown once.
 */
import { Contacts, type End, type FlightOptions } from "./contacts.js";
import type { Motion } from "./motion.js";
import { admit, part, split, type Strand } from "./strand.js";
import { feetRow, FLOOR, GATE, LIFT, RIM, SOLID, type Terrain, TINY, UNIT } from "./terrain.js";
import { able, type Trail, using, withGate } from "./trail.js";

/** A simulation pauses after about this many microseconds. It yields how many have passed. */
const PAUSE = 1000;

export type Slow<Result> = Generator<number, Result, undefined>;

export interface Arc {
  readonly y: number;
  readonly speed: number;
  readonly airJumps: number;
  /** For so many frames the body runs to this side, whatever the player does. */
  readonly push?: { readonly side: number; readonly frames: number };
  readonly strands: Strand[];
}

export class Flights {
  readonly contacts: Contacts;
  hasMetSpentKeys = false;
  /** With the most air jumps left first, the arcs that rise and then those that begin at rest, by height. */
  private readonly stages: Map<number, Arc>[];
  private work = 0;

  constructor(
    private readonly terrain: Terrain,
    private readonly motion: Motion,
    private readonly options: FlightOptions,
  ) {
    this.contacts = new Contacts(terrain, options);
    this.stages = Array.from({ length: 2 * motion.airJumps + 2 }, () => new Map<number, Arc>());
  }

  /** The positions from `lo` to `hi` that a standing body can walk to from a strand, as first frames. */
  shuffle(strand: Strand, lo: number, hi: number): Strand[] {
    const strands: Strand[] = [];
    this.spread(strand, strand.y, lo, hi, strands);
    return this.contacts.overlap(
      strands.map(({ lo, hi, trail, y }) => ({ lo, hi, trail, y, frame: 0, parent: undefined })),
      strand.y,
    );
  }

  *from(takeOffs: readonly Arc[]): Slow<End[]> {
    for (const arc of takeOffs)
      yield* this.fly({ ...arc, strands: this.across(arc.strands, arc.y, arc.push?.side) });
    for (const stage of this.stages) for (const arc of stage.values()) yield* this.fly(arc);
    yield this.work;
    return [...this.contacts.ends.values()].flat();
  }

  /** The arc's strands have moved across in its first frame. */
  private *fly({ y, speed, airJumps, push, strands }: Arc): Slow<void> {
    const { motion } = this;
    const pushed = push?.frames ?? 0;
    for (let frame = 0; strands.length > 0; frame++) {
      if ((this.work += (strands.length * (50 + strands.length)) / 100) > PAUSE) {
        yield this.work;
        this.work = 0;
      }
      if (frame >= pushed && (frame > 0 || speed === 0)) {
        if (airJumps > 0) this.begin(motion.rounded(y), -motion.jump, airJumps - 1, strands);
        if (motion.shortHops && speed < 0) this.begin(motion.rounded(y), 0, airJumps, strands);
        if (motion.wallJump) this.contacts.grabWalls(strands, y, airJumps);
      }
      if (y % 1 > TINY && y % 1 < motion.stepUp + TINY) this.stepUp(strands, y);
      speed = Math.min(motion.fall, speed + (speed < 0 ? motion.up : motion.down));
      strands =
        speed < 0 ? this.rise(strands, y, y + speed, airJumps) : this.fall(strands, y, y + speed);
      y += speed;
      strands = this.across(
        this.contacts.overlap(strands, y, speed > 0),
        y,
        frame + 1 < pushed ? push?.side : undefined,
      );
    }
  }

  /** Adds strands to the arc of an air jump, or to one from rest. */
  private begin(y: number, speed: number, airJumps: number, strands: readonly Strand[]): void {
    const stage = this.stages[2 * (this.motion.airJumps - airJumps) + (speed < 0 ? 0 : 1)];
    let arc = stage.get(y);
    if (!arc) stage.set(y, (arc = { y, speed, airJumps, strands: [] }));
    for (const strand of strands) {
      const trail = speed < 0 ? able(this.terrain, strand.trail, "Air Jump") : strand.trail;
      admit(arc.strands, part(strand, strand.lo, strand.hi, trail), this.options.wantsCoins);
    }
  }

  private across(strands: readonly Strand[], y: number, side = 0): Strand[] {
    const { step } = this.motion;
    const next: Strand[] = [];
    for (const strand of strands) this.spread(strand, y, strand.lo - step, strand.hi + step, next);
    return side === 0
      ? next
      : next.map((it) => (side > 0 ? part(it, it.hi, it.hi) : part(it, it.lo, it.lo)));
  }

  /** Widens a strand as far as `lo` and `hi`, or until cells stop it. */
  private spread(parent: Strand, y: number, lo: number, hi: number, into: Strand[]): void {
    const { terrain } = this;
    const { width } = terrain;
    const top = terrain.headRow(y);
    const bottom = feetRow(y);
    const band = terrain.band(top, bottom);
    let from = parent.lo;
    let to = parent.hi;
    const add = (first: number, last: number, trail: Trail): void =>
      admit(
        into,
        { lo: first, hi: last, trail, y, frame: parent.frame + 1, parent },
        this.options.wantsCoins,
      );
    for (let side = -1; side <= 1; side += 2) {
      // Seen from here, the body always moves to the right, and its front is at `side * x + front`.
      const front = side > 0 ? width : 0;
      const limit = side > 0 ? hi : 0 - lo;
      const origin = side > 0 ? parent.hi : 0 - parent.lo;
      let at = origin;
      let trail: Trail | undefined = parent.trail;
      for (
        let line = Math.floor((at + front - Math.max(1, (width >> 1) - 1)) / UNIT);
        trail;
        line++
      ) {
        const x = side > 0 ? line : -line - 1;
        const flags = band[terrain.column(x)];
        const touching = line * UNIT - front;
        if (touching < limit && !(flags & RIM) && !(touching >= origin && flags & (SOLID | GATE)))
          continue;
        const stop = Math.min(
          limit,
          touching + (flags & RIM && !(flags & SOLID) ? (width >> 1) + 1 : 0),
        );
        if (trail !== parent.trail) add(side > 0 ? at : 0 - stop, side > 0 ? stop : 0 - at, trail);
        else if (side > 0) to = Math.max(to, stop);
        else from = Math.min(from, 0 - stop);
        if (stop === limit || flags & (SOLID | RIM)) break;
        at = stop + 1;
        for (let row = top; trail && row <= bottom; row++)
          if (terrain.at(x, row) & GATE) trail = this.relying(trail, x, row, true);
      }
    }
    add(from, to, parent.trail);
  }

  /** Lands on each solid cell whose top is just above the feet. */
  private stepUp(strands: Strand[], y: number): void {
    const row = Math.floor(y);
    const fitting =
      this.terrain.headRow(row) < this.terrain.headRow(y)
        ? this.through(strands, this.terrain.headRow(row))
        : strands;
    this.land(this.across(fitting, row), row, SOLID | GATE);
  }

  /** What gets into a row, if only solid cells stop it. */
  through(strands: Strand[], row: number): Strand[] {
    return this.pass(strands, row, SOLID | GATE, () => {});
  }

  private rise(strands: Strand[], from: number, to: number, airJumps: number): Strand[] {
    const { height } = this.terrain;
    for (let line = this.terrain.headRow(from); line - TINY > to - height; line--) {
      const y = line + height;
      strands = this.pass(strands, line - 1, SOLID | GATE, (stopped) =>
        this.begin(y, 0, airJumps, this.across(this.contacts.overlap([stopped], y), y)),
      );
    }
    return strands;
  }

  private fall(strands: Strand[], from: number, to: number): Strand[] {
    for (let row = feetRow(from) + 1; row + TINY < to; row++)
      strands = this.land(strands, row, SOLID | GATE | FLOOR | LIFT);
    return strands;
  }

  /** Returns what falls on. */
  private land(strands: Strand[], row: number, floors: number): Strand[] {
    return this.pass(strands, row, floors, (stopped, first, last) => {
      for (const strand of this.contacts.overlap([stopped], row))
        this.contacts.stop(strand, first, last, row - 1, row);
    });
  }

  /** What gets into a row. `meet` is given what the columns from `first` to `last` stop. */
  private pass(
    strands: Strand[],
    row: number,
    blocks: number,
    meet: (stopped: Strand, first: number, last: number) => void,
  ): Strand[] {
    const { terrain } = this;
    const band = terrain.band(row, row);
    const passed: Strand[] = [];
    for (const strand of strands) {
      let rest = [strand];
      for (
        let x = Math.floor(strand.lo / UNIT), end = this.terrain.lastColumn(strand);
        x <= end;
        x++
      ) {
        const flags = band[terrain.column(x)] & blocks;
        if (flags === 0) continue;
        const first = x;
        const isSure = flags & (SOLID | FLOOR);
        while (isSure && x < end && band[terrain.column(x + 1)] & blocks & (SOLID | FLOOR)) x++;
        const [lo, hi] = this.terrain.over(first, x);
        const trail = isSure
          ? strand.trail
          : flags & GATE
            ? this.relying(strand.trail, x, row, false)
            : using(strand.trail, "Ride");
        if (trail)
          meet(part(strand, Math.max(lo, strand.lo), Math.min(hi, strand.hi), trail), first, x);
        if (flags !== LIFT)
          rest = split(rest, lo, hi, (it) =>
            isSure ? undefined : this.relying(it.trail, first, row, true),
          );
      }
      passed.push(...rest);
    }
    return passed;
  }

  /**
   * The trail that also needs a gate to be open, or shut. A key from the same flight has worked its doors, unless
   * the hero took it earlier and spent it. That cannot be so while all its locks are shut.
   */
  private relying(trail: Trail, x: number, y: number, isOpen: boolean): Trail | undefined {
    const { terrain } = this;
    const gate = terrain.gateAt(x, y);
    const door =
      trail.items.length > 0 ? terrain.level.setting?.fixtures?.doors.get(gate) : undefined;
    if (!door || !terrain.gives(trail.items, door.name)) return withGate(trail, gate, isOpen);
    if (isOpen === Boolean(door.isReversed)) return undefined;
    const locks = terrain.locks.get(door.name) ?? [];
    this.hasMetSpentKeys ||= locks.length > 0;
    if (locks.length > 0 && this.options.doubtsKeys) return withGate(trail, gate, isOpen);
    return locks.reduce<Trail | undefined>(
      (rest, lock) => rest && withGate(rest, lock, false),
      trail,
    );
  }
}
