/**
 * Every flight of the body from some take-offs, frame by frame.
 *
 * The body may move across by any distance, so this is interval simulation: all positions that share a
 * height and a speed are a few strands, which a frame widens and the cells cut. An arc is the frames
 * under gravity alone. A head bump, a short hop or an air jump begins another, and arcs that begin alike
 * are flown together. An arc leads only to arcs of a later stage, so each is flown once.
 */
import { InputError } from "../../../base/errors.js";
import type { Touch } from "../action.js";
import type { Spot } from "../map.js";
import type { Motion } from "./motion.js";
import { IN_THE_AIR, perchOf } from "./physics.js";
import { admit, part, split, type Strand } from "./strand.js";
import {
  COIN,
  EXIT,
  FLOOR,
  GATE,
  GOAL,
  ITEM,
  KILLS,
  LADDER,
  LIFT,
  RIM,
  SOLID,
  type Terrain,
  UNIT,
  USE,
  VOID,
} from "./terrain.js";
import {
  dominates,
  EXIT_MARK,
  finishing,
  GOAL_MARK,
  taking,
  type Trail,
  using,
  withGate,
} from "./trail.js";

/** Heights are in cells and grow downward, as speeds do. This much is rounding. */
const TINY = 1e-9;

/** Of all frames from one ledge together. */
const MOST_WORK = 20_000_000;

export interface Arc {
  readonly y: number;
  readonly speed: number;
  readonly airJumps: number;
  /** For so many frames the body runs to this side, whatever the player does. */
  readonly push?: { readonly side: number; readonly frames: number };
  readonly strands: Strand[];
}

/** The last frame of a flight, which ends with the feet at height `y`. */
export interface End {
  /** Missing if the body dies, or if the level ends. Its column is not wrapped. */
  readonly to?: Spot;
  readonly strand: Strand;
  readonly y: number;
}

export interface FlightOptions {
  readonly wantsCoins: boolean;
  /** The cells that the body is in before it moves. What they held is taken. */
  readonly own: readonly number[];
  /** Is told of every frame. */
  readonly watch?: (strand: Strand, y: number) => void;
}

const DEATH = -1;
const PERCHES = 64;

export class Flights {
  hasMetCoins = false;
  private readonly ends = new Map<number, End[]>();
  /** With the most air jumps left first, the arcs that rise and then those that begin at rest, by height. */
  private readonly stages: Map<number, Arc>[];
  private work = 0;

  constructor(
    private readonly terrain: Terrain,
    private readonly motion: Motion,
    private readonly options: FlightOptions,
  ) {
    this.stages = Array.from({ length: 2 * motion.airJumps + 2 }, () => new Map<number, Arc>());
  }

  /** The positions from `lo` to `hi` that a standing body can walk to from a strand, as first frames. */
  shuffle(strand: Strand, lo: number, hi: number): Strand[] {
    const strands: Strand[] = [];
    this.spread(strand, strand.y, lo, hi, strands);
    return this.overlap(
      strands.map((it) => ({ ...it, frame: 0, parent: undefined })),
      strand.y,
    );
  }

  from(takeOffs: readonly Arc[]): End[] {
    for (const arc of takeOffs)
      this.fly({ ...arc, strands: this.across(arc.strands, arc.y, arc.push?.side) });
    for (const stage of this.stages) for (const arc of stage.values()) this.fly(arc);
    return [...this.ends.values()].flat();
  }

  /** The arc's strands have moved across in its first frame. */
  private fly({ y, speed, airJumps, push, strands }: Arc): void {
    const { motion } = this;
    const pushed = push?.frames ?? 0;
    for (let frame = 0; strands.length > 0; frame++) {
      if ((this.work += strands.length ** 2) > MOST_WORK) throw tooManyWays();
      if (frame >= pushed && (frame > 0 || speed === 0)) {
        if (airJumps > 0) this.begin(motion.rounded(y), -motion.jump, airJumps - 1, strands);
        if (motion.shortHops && speed < 0) this.begin(motion.rounded(y), 0, airJumps, strands);
        if (motion.wallJump) this.grabWalls(strands, y, airJumps);
      }
      speed = Math.min(motion.fall, speed + (speed < 0 ? motion.up : motion.down));
      strands =
        speed < 0 ? this.rise(strands, y, y + speed, airJumps) : this.fall(strands, y, y + speed);
      y += speed;
      strands = this.across(
        this.overlap(strands, y),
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
      const trail = speed < 0 ? using(strand.trail, "Air Jump") : strand.trail;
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
    const [top, bottom] = [this.headRow(y), feetRow(y)];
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
      const limit = side > 0 ? hi : -lo;
      const origin = side > 0 ? parent.hi : -parent.lo;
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
        if (trail !== parent.trail) add(side > 0 ? at : -stop, side > 0 ? stop : -at, trail);
        else if (side > 0) to = Math.max(to, stop);
        else from = Math.min(from, -stop);
        if (stop === limit || flags & (SOLID | RIM)) break;
        at = stop + 1;
        for (let row = top; trail && row <= bottom; row++)
          if (terrain.at(x, row) & GATE) trail = this.relying(trail, x, row, true);
      }
    }
    add(from, to, parent.trail);
  }

  private rise(strands: Strand[], from: number, to: number, airJumps: number): Strand[] {
    const { height } = this.terrain;
    for (let line = this.headRow(from); line - TINY > to - height; line--) {
      const y = line + height;
      strands = this.pass(strands, line - 1, SOLID | GATE, (stopped) =>
        this.begin(y, 0, airJumps, this.across(this.overlap([stopped], y), y)),
      );
    }
    return strands;
  }

  private fall(strands: Strand[], from: number, to: number): Strand[] {
    for (let row = feetRow(from) + 1; row + TINY < to; row++) {
      strands = this.pass(strands, row, SOLID | GATE | FLOOR | LIFT, (stopped, first, last) => {
        for (const strand of this.overlap([stopped], row))
          this.stop(strand, first, last, row - 1, row);
      });
    }
    return strands;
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
      for (let x = Math.floor(strand.lo / UNIT), end = this.lastColumn(strand); x <= end; x++) {
        const flags = band[terrain.column(x)] & blocks;
        if (flags === 0) continue;
        const first = x;
        const isSure = flags & (SOLID | FLOOR);
        while (isSure && x < end && band[terrain.column(x + 1)] & blocks & (SOLID | FLOOR)) x++;
        const [lo, hi] = this.over(first, x);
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

  /** The end of a frame: the body dies, takes things, finishes, or takes hold of something. */
  private overlap(strands: Strand[], y: number): Strand[] {
    const { terrain } = this;
    const band = terrain.band(this.headRow(y), feetRow(y));
    const left: Strand[] = [];
    for (const strand of strands) {
      this.options.watch?.(strand, y);
      let flags = 0;
      for (let x = Math.floor(strand.lo / UNIT), end = this.lastColumn(strand); x <= end; x++)
        flags |= band[terrain.column(x)];
      if (flags & (KILLS | VOID | COIN | ITEM | GOAL | EXIT | LADDER | USE))
        left.push(...this.meet(strand, y, flags));
      else left.push(strand);
    }
    return left;
  }

  private meet(strand: Strand, y: number, present: number): Strand[] {
    const { terrain } = this;
    const [top, feet, middle] = [this.headRow(y), feetRow(y), Math.floor(y - terrain.height / 2)];
    let rest = [strand];
    const each = (
      flag: number,
      from: number,
      to: number,
      change: (inside: Strand, touch: Touch) => Trail | undefined,
    ): void => {
      if (!(present & flag)) return;
      const band = terrain.band(from, to);
      for (let x = Math.floor(strand.lo / UNIT), end = this.lastColumn(strand); x <= end; x++) {
        if (!(band[terrain.column(x)] & flag)) continue;
        const half = terrain.width >> 1;
        const [lo, hi] =
          flag & (VOID | EXIT)
            ? [x * UNIT - terrain.width + half + 1, (x + 1) * UNIT - half - 1]
            : this.over(x, x);
        for (let row = from; row <= to; row++)
          if (terrain.at(x, row) & flag)
            rest = split(rest, lo, hi, (it) => change(it, { x, y: row, frame: it.frame }));
      }
    };
    const die = (dying: Strand): undefined => void this.end(DEATH, { strand: dying, y });
    each(KILLS, top, feet, die);
    each(VOID, feet, feet, die);
    each(ITEM, top, feet, ({ trail }, touch) => this.taking(trail, "items", touch));
    each(COIN, top, feet, ({ trail }, touch) => this.taking(trail, "coins", touch));
    each(GOAL, top, feet, (it, touch) => this.finish(it, y, GOAL_MARK, touch));
    each(EXIT, middle, middle, (it, touch) => this.finish(it, y, EXIT_MARK, touch));
    const hands = terrain.block.height === 1 ? middle : feet;
    each(LADDER, hands - terrain.block.height + 1, hands, (it, { x }) => {
      this.stop(part(it, it.lo, it.hi, using(it.trail, "Climb")), x, x, hands, y);
      return it.trail;
    });
    each(USE, feet, feet, (it, { x }) => {
      this.stop(it, x, x, feet, y, IN_THE_AIR);
      return it.trail;
    });
    return rest;
  }

  private taking(trail: Trail, list: "items" | "coins", touch: Touch): Trail {
    const cell = this.terrain.cell(touch.x, touch.y);
    if (this.options.own.includes(cell)) return trail;
    this.hasMetCoins ||= list === "coins";
    return taking(trail, list, cell, touch);
  }

  /** In a level with coins, the flight goes on in case one is left. */
  private finish(strand: Strand, y: number, mark: number, touch: Touch): Trail | undefined {
    const trail = finishing(strand.trail, mark, touch);
    if (this.terrain.level.setting?.coins.size) return ((this.hasMetCoins = true), trail);
    const key = mark === GOAL_MARK ? this.terrain.cell(touch.x, touch.y) + 1 : 0;
    return void this.end(EXIT_MARK - key, { strand: part(strand, strand.lo, strand.hi, trail), y });
  }

  /** The trail that also needs a gate to be open, or shut. A key from the same flight has opened its doors. */
  private relying(trail: Trail, x: number, y: number, isOpen: boolean): Trail | undefined {
    const { terrain } = this;
    const gate = terrain.gateAt(x, y);
    const fixtures = terrain.level.setting?.fixtures;
    const door = trail.items.length > 0 ? fixtures?.doors.get(gate) : undefined;
    const isTaken =
      door &&
      trail.items.some((cell) => fixtures?.items.get(cell)?.some(({ name }) => name === door.name));
    if (!isTaken || terrain.spent.has(door.name)) return withGate(trail, gate, isOpen);
    return isOpen === !door.isReversed ? trail : undefined;
  }

  /** Ends the flight at each place of a row that has one of the columns from `first` to `last`. */
  private stop(
    strand: Strand,
    first: number,
    last: number,
    row: number,
    y: number,
    perch?: number,
  ): void {
    const { terrain } = this;
    const { width, left } = terrain.block;
    const from = Math.max(first - width + 1, Math.floor(strand.lo / UNIT));
    for (let x = from, end = Math.min(last, this.lastColumn(strand) - width + 1); x <= end; x++) {
      if (!terrain.has(x + left, row)) continue;
      const [lo, hi] = this.over(x + width - 1, x);
      const to = perch ? { x: x + left, y: row, perch } : { x: x + left, y: row };
      const key = terrain.cell(to.x, row) * PERCHES + (perch ?? 0);
      this.end(key, {
        to,
        strand: part(strand, Math.max(lo, strand.lo), Math.min(hi, strand.hi)),
        y,
      });
    }
  }

  /** A body that touches a wall can slide down it to the next quarter of a cell, and hold on. */
  private grabWalls(strands: readonly Strand[], y: number, airJumps: number): void {
    const { terrain } = this;
    const [row, held] = [feetRow(y), Math.ceil(4 * (y - TINY)) / 4];
    const band = terrain.band(this.headRow(held), row);
    for (const strand of strands) {
      for (const side of [-1, 1] as const) {
        const x = side > 0 ? strand.hi : strand.lo;
        const line = (side > 0 ? x + terrain.width : x) / UNIT;
        const wall = side > 0 ? line : line - 1;
        if (
          !Number.isInteger(line) ||
          !(band[terrain.column(wall)] & SOLID) ||
          !terrain.has(wall, row)
        )
          continue;
        const perch = perchOf({ side, quarters: 4 * (row + 1 - held), airJumps });
        this.stop(
          part(strand, x, x, using(strand.trail, "Wall Jump")),
          wall - side,
          wall - side,
          row,
          y,
          perch,
        );
      }
    }
  }

  private end(key: number, end: End): void {
    const { wantsCoins } = this.options;
    const known = this.ends.get(key) ?? [];
    this.work += known.length;
    if (known.some((it) => dominates(it.strand.trail, end.strand.trail, wantsCoins))) return;
    this.ends.set(key, [
      ...known.filter((it) => !dominates(end.strand.trail, it.strand.trail, wantsCoins)),
      end,
    ]);
  }

  /** The positions at which the body reaches both into `first` or beyond, and into `last` or before. */
  private over(first: number, last: number): [lo: number, hi: number] {
    return [first * UNIT - this.terrain.width + 1, (last + 1) * UNIT - 1];
  }

  private lastColumn({ hi }: Strand): number {
    return Math.floor((hi + this.terrain.width - 1) / UNIT);
  }

  private headRow(y: number): number {
    return Math.floor(y - this.terrain.height + TINY);
  }
}

export function feetRow(y: number): number {
  return Math.ceil(y - TINY) - 1;
}

function tooManyWays(): InputError {
  const message =
    "one jump has too many ways through smashable cells, doors, items and coins; make those that do not matter solid or scenery";
  return new InputError("too-large", message);
}
