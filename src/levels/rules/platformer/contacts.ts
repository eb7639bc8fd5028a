/** What a flying body touches, and where its flights end. */
import type { Touch } from "../action.js";
import type { Spot } from "../map.js";
import { FALLING, HOVERING, perchOf } from "./physics.js";
import { part, split, type Strand } from "./strand.js";
import {
  COIN,
  EXIT,
  feetRow,
  GATE,
  GOAL,
  ITEM,
  KILLS,
  LADDER,
  SOLID,
  type Terrain,
  TINY,
  UNIT,
  USE,
  VOID,
} from "./terrain.js";
import {
  able,
  dominates,
  EXIT_MARK,
  finishing,
  GOAL_MARK,
  taking,
  type Trail,
  using,
  withGate,
} from "./trail.js";

/** The last frame of a flight, which ends with the feet at height `y`. */
export interface End {
  /** Missing if the body dies, or if the level ends. Its column is not wrapped. */
  readonly to?: Spot;
  readonly strand: Strand;
  readonly y: number;
}

export interface FlightOptions {
  readonly wantsCoins: boolean;
  /** Whether a key that a lock could have used up is taken to be gone. */
  readonly doubtsKeys: boolean;
  /** The cells that the body is in before it moves. What they held is taken. */
  readonly own: readonly number[];
  /** Is told of every frame. */
  readonly watch?: (strand: Strand, y: number) => void;
}

const DEATH = -1;
const PERCHES = 64;
const SIDES = [-1, 1] as const;

export class Contacts {
  hasMetCoins = false;
  /** By where they end. No trail of one list dominates another. */
  readonly ends = new Map<number, End[]>();

  constructor(
    private readonly terrain: Terrain,
    private readonly options: FlightOptions,
  ) {}

  /** The end of a frame: the body dies, takes things, finishes, or takes hold of something. */
  overlap(strands: Strand[], y: number, isFalling = false): Strand[] {
    const { terrain } = this;
    const band = terrain.band(this.terrain.headRow(y), feetRow(y));
    const left: Strand[] = [];
    for (const strand of strands) {
      this.options.watch?.(strand, y);
      let flags = 0;
      for (
        let x = Math.floor(strand.lo / UNIT), end = this.terrain.lastColumn(strand);
        x <= end;
        x++
      )
        flags |= band[terrain.column(x)];
      if (flags & (KILLS | VOID | COIN | ITEM | GOAL | EXIT | LADDER | USE))
        left.push(...this.meet(strand, y, flags, isFalling));
      else left.push(strand);
    }
    return left;
  }

  private meet(strand: Strand, y: number, present: number, isFalling: boolean): Strand[] {
    const { terrain } = this;
    const [top, feet, middle] = [
      this.terrain.headRow(y),
      feetRow(y),
      Math.floor(y - terrain.height / 2),
    ];
    let rest = [strand];
    const each = (
      flag: number,
      from: number,
      to: number,
      change: (inside: Strand, touch: Touch) => Trail | undefined,
    ): void => {
      if (!(present & flag)) return;
      const band = terrain.band(from, to);
      for (
        let x = Math.floor(strand.lo / UNIT), end = this.terrain.lastColumn(strand);
        x <= end;
        x++
      ) {
        if (!(band[terrain.column(x)] & flag)) continue;
        const half = terrain.width >> 1;
        const [lo, hi] =
          flag & (VOID | EXIT)
            ? [
                x * UNIT - terrain.width + half + 1,
                (x + 1) * UNIT - half - (band[terrain.column(x + 1)] & flag ? 0 : 1),
              ]
            : this.terrain.over(x, x);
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
    // The body takes hold at each place whose rows it overlaps.
    for (let row = top + terrain.block.height - 1; row <= feet; row++) {
      each(LADDER, row - terrain.block.height + 1, row, (it, { x }) => {
        this.stop(part(it, it.lo, it.hi, using(it.trail, "Climb")), x, x, row, y);
        return it.trail;
      });
    }
    each(USE, feet, feet, (it, { x }) => {
      this.stop(it, x, x, feet, y, isFalling ? FALLING : HOVERING);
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

  /** Ends the flight at each place of a row that has one of the columns from `first` to `last`. */
  stop(strand: Strand, first: number, last: number, row: number, y: number, perch?: number): void {
    const { terrain } = this;
    const { width, left } = terrain.block;
    const from = Math.max(first - width + 1, Math.floor(strand.lo / UNIT));
    for (
      let x = from, end = Math.min(last, this.terrain.lastColumn(strand) - width + 1);
      x <= end;
      x++
    ) {
      if (!(perch ? terrain.has(x + left, row) : terrain.holds(x + left, row))) continue;
      const key = terrain.cell(x + left, row + 1) * PERCHES + (perch ?? 0);
      if (this.isKnown(key, strand.trail)) continue;
      const [lo, hi] = this.terrain.over(x + width - 1, x);
      const to = perch ? { x: x + left, y: row, perch } : { x: x + left, y: row };
      this.end(key, {
        to,
        strand: part(strand, Math.max(lo, strand.lo), Math.min(hi, strand.hi)),
        y,
      });
    }
  }

  /** A body that touches a wall can slide down it to the next quarter of a cell, and hold on. */
  grabWalls(strands: readonly Strand[], y: number, airJumps: number): void {
    const { terrain } = this;
    const row = feetRow(y);
    const held = Math.ceil(4 * (y - TINY)) / 4;
    const top = terrain.headRow(held);
    const band = terrain.band(top, row);
    for (const strand of strands) {
      for (const side of SIDES) {
        const x = side > 0 ? strand.hi : strand.lo;
        const line = (side > 0 ? x + terrain.width : x) / UNIT;
        const wall = side > 0 ? line : line - 1;
        if (!Number.isInteger(line) || !terrain.has(wall, row)) continue;
        const flags = band[terrain.column(wall)];
        for (let at = top; flags & (SOLID | GATE) && at <= row; at++) {
          if (!(terrain.at(wall, at) & (flags & SOLID || GATE))) continue;
          const shut =
            flags & SOLID ? strand.trail : withGate(strand.trail, terrain.gateAt(wall, at), false);
          const perch = perchOf({ side, quarters: 4 * (row + 1 - held), airJumps });
          if (shut)
            this.stop(
              part(strand, x, x, able(terrain, shut, "Wall Jump")),
              wall - side,
              wall - side,
              row,
              y,
              perch,
            );
        }
      }
    }
  }

  private isKnown(key: number, trail: Trail): boolean {
    const known = this.ends.get(key);
    for (let at = 0; known && at < known.length; at++)
      if (dominates(known[at].strand.trail, trail, this.options.wantsCoins)) return true;
    return false;
  }

  private end(key: number, end: End): void {
    const { wantsCoins } = this.options;
    const known = this.ends.get(key) ?? [];
    if (this.isKnown(key, end.strand.trail)) return;
    this.ends.set(key, [
      ...known.filter((it) => !dominates(end.strand.trail, it.strand.trail, wantsCoins)),
      end,
    ]);
  }
}
