/** A level as the body meets it: some bits for each cell, inside the map or out. */
import type { Action, Point } from "../action.js";
import { type CellKind, DEADLY, EMPTY, kindMayMeet, SMASHABLE } from "../cell-kinds.js";
import type { Fixture } from "../fixtures.js";
import { cellAt, type Edge, type LevelMap, type Platformer, settingOf, type Side } from "../map.js";
import { blockOf, picturesFor } from "./physics.js";

export const SOLID = 1;
/** Solid or not by the state of the game: a smashable cell, a door or a lock. */
export const GATE = 2;
/** Its top stops a falling body: a one-way cell, or the top of a ladder. */
export const FLOOR = 4;
/** Its top may stop a falling body. */
export const LIFT = 8;
export const LADDER = 16;
/** A lock, a switch or a link can be used with the feet here. */
export const USE = 32;
export const KILLS = 64;
export const COIN = 128;
/** An item that some door, lock or action asks for. */
export const ITEM = 256;
export const GOAL = 512;
/** Beyond an edge: it counts once the middle of the body is here. */
export const EXIT = 1024;
/** Beyond a deadly side or top: it kills once the middle of the feet is here. */
export const VOID = 2048;
/** Beyond a side that is an exit or deadly. The body goes in only as far as its middle. */
export const RIM = 4096;

/** In a world, the open sky above a room is this many rows high. */
export const SKY = 16;

/** A position across is a whole number of these to a cell. */
export const UNIT = 4096;

/** Heights are in cells and grow downward, as speeds do. This much is rounding. */
export const TINY = 1e-9;

export function feetRow(y: number): number {
  return Math.ceil(y - TINY) - 1;
}

export class Terrain {
  readonly level: LevelMap;
  readonly block: ReturnType<typeof blockOf>;
  /** The body's width in units, and its height in cells. */
  readonly width: number;
  readonly height: number;
  /** For each name, a cell of each lock that can use up such an item. */
  readonly locks = new Map<string, number[]>();
  /** The item that each skill needs, if any. */
  readonly needs: ReadonlyMap<string, string | undefined>;
  private readonly wraps: boolean;
  private readonly flags: Uint16Array;
  /** One cell for each door or lock, which stands for all that open with it. */
  private readonly gates = new Map<number, number>();
  private readonly bands = new Map<number, Uint16Array>();

  constructor({ level, physics, actions }: Platformer) {
    const { kinds, edges, coins, goals, world } = settingOf(level);
    this.level = level;
    this.needs = new Map(
      actions.flatMap(({ isSkill, name, needs }) => (isSkill ? [[name, needs]] : [])),
    );
    this.block = blockOf(physics);
    this.width = Math.max(1, Math.ceil((physics.body.width / physics.cell.width) * UNIT));
    this.height = physics.body.height / physics.cell.height;
    this.wraps = edges.left === "wrap";
    const smashing = picturesFor(physics, actions).filter(({ smashes }) => smashes.length > 0);
    const byKind = kinds.map(flagsOf);
    const flags = (this.flags = Uint16Array.from(level.cells, (kind) => byKind[kind]));
    for (let cell = 0; cell < flags.length; cell++) {
      if (flags[cell] & LADDER && !(flags[cell - level.width] & LADDER)) flags[cell] |= FLOOR;
      if (flags[cell] === GATE && !smashing.some((it) => maySmash(level, it, this.point(cell))))
        flags[cell] = SOLID;
      if (world?.numbers[cell] === 0)
        flags[cell] = this.beyond(cell % level.width, Math.floor(cell / level.width));
    }
    for (const cell of coins) flags[cell] |= COIN;
    for (const cell of goals) flags[cell] |= GOAL;
    this.markFixtures(actions.flatMap(({ needs }) => needs ?? []));
  }

  /** The column of the map that a column is, where the sides wrap round. */
  wrapped(x: number): number {
    const { width } = this.level;
    return this.wraps ? ((x % width) + width) % width : x;
  }

  /** The index of a cell that is inside the map. */
  cell(x: number, y: number): number {
    return y * this.level.width + this.wrapped(x);
  }

  point(cell: number): Point {
    return { x: cell % this.level.width, y: Math.floor(cell / this.level.width) };
  }

  has(x: number, y: number): boolean {
    return this.isInBox(x, y) && this.level.setting?.world?.numbers[this.cell(x, y)] !== 0;
  }

  /** Whether the feet can rest in a cell: it is in the map, or just above it. */
  holds(x: number, y: number): boolean {
    return this.has(x, y) || this.has(x, y + 1);
  }

  at(x: number, y: number): number {
    return this.isInBox(x, y) ? this.flags[this.cell(x, y)] : this.beyond(x, y);
  }

  gateAt(x: number, y: number): number {
    return this.gates.get(this.cell(x, y)) ?? this.cell(x, y);
  }

  /** The bits of some rows together, for each column. Index it by `column`. */
  band(top: number, bottom: number): Uint16Array {
    const key = top * (this.block.height + 2) + bottom - top;
    let band = this.bands.get(key);
    if (!band) {
      this.bands.set(key, (band = new Uint16Array(this.level.width + 2)));
      for (let y = top; y <= bottom; y++)
        for (let at = 0; at < band.length; at++) band[at] |= this.at(at - 1, y);
    }
    return band;
  }

  column(x: number): number {
    return Math.max(-1, Math.min(this.wrapped(x), this.level.width)) + 1;
  }

  /** The bits of the block that the body fills at a place, or of so many of its rows from the feet up. */
  within(x: number, y: number, rows = this.block.height): number {
    const band = this.band(y - rows + 1, y);
    let flags = 0;
    for (let at = 0; at < this.block.width; at++)
      flags |= band[this.column(x - this.block.left + at)];
    return flags;
  }

  /** The positions at which the body reaches both into `first` or beyond, and into `last` or before. */
  over(first: number, last: number): [lo: number, hi: number] {
    return [first * UNIT - this.width + 1, (last + 1) * UNIT - 1];
  }

  lastColumn({ hi }: { readonly hi: number }): number {
    return Math.floor((hi + this.width - 1) / UNIT);
  }

  headRow(y: number): number {
    return Math.floor(y - this.height + TINY);
  }

  /** Whether one of some cells has an item of a name. */
  gives(cells: readonly number[], name: string): boolean {
    return cells.some((cell) =>
      this.level.setting?.fixtures?.items.get(cell)?.some((it) => it.name === name),
    );
  }

  kindAt(x: number, y: number): CellKind | undefined {
    return this.has(x, y)
      ? settingOf(this.level).kinds[this.level.cells[this.cell(x, y)]]
      : undefined;
  }

  private isInBox(x: number, y: number): boolean {
    const { width, height } = this.level;
    return y >= 0 && y < height && (this.wraps || (x >= 0 && x < width));
  }

  /** A gap in a world lies beyond the room above it, or else beside it, or else below it. */
  private beyond(x: number, y: number): number {
    const { edges, world } = settingOf(this.level);
    const { width, height } = this.level;
    const depth = this.block.height + 2;
    const roomWithin = (rows: number, down: number): boolean =>
      rows > 0 && (this.has(x, y + rows * down) || roomWithin(rows - 1, down));
    let side: Side | undefined;
    if (!world)
      side =
        this.wraps || (x >= 0 && x < width) ? (y < 0 ? "top" : "bottom") : x < 0 ? "left" : "right";
    else if (this.has(x, y - 1)) side = "bottom";
    else if (this.has(x + 1, y) || this.has(x - 1, y)) side = this.has(x + 1, y) ? "left" : "right";
    else if (roomWithin(depth, -1)) side = "bottom";
    else if (roomWithin(SKY, 1)) side = "top";
    if (!side) return SOLID;
    const edge = edges[side];
    if (side !== "bottom") return (side === "top" ? ABOVE : BESIDE)[edge];
    if (edge === "wall") return SOLID;
    return edge === "exit" && (world ? roomWithin(depth - 1, -1) : y < height + depth)
      ? EXIT
      : KILLS;
  }

  private markFixtures(abilities: readonly string[]): void {
    const { flags, level, block } = this;
    const { fixtures } = settingOf(level);
    if (!fixtures) return;
    const { doors, locks, items, switches, links } = fixtures;
    const firstOf = new Map<Fixture | string, number>();
    for (const [cell, gate] of [...doors, ...locks]) {
      const same = gate.sort === "lock" ? gate : `${gate.isReversed ?? false} ${gate.name}`;
      if (level.cells[cell] === EMPTY) firstOf.set(same, firstOf.get(same) ?? cell);
      this.gates.set(cell, firstOf.get(same) ?? cell);
      flags[cell] |= GATE;
    }
    for (const { name, cells } of new Set(locks.values()))
      this.locks.set(name, [...(this.locks.get(name) ?? []), this.gates.get(cells[0]) as number]);
    const asked = new Set(
      [...doors.values(), ...locks.values()].map(({ name }) => name).concat(abilities),
    );
    for (const [cell, here] of items)
      if (here.some(({ name }) => asked.has(name))) flags[cell] |= ITEM;
    for (const cell of [...links.keys(), ...switches.keys()]) flags[cell] |= USE;
    for (const cell of [...locks.keys(), ...switches.keys()]) {
      const { x, y } = this.point(cell);
      const beside = Array.from({ length: block.height }, (_, down) => [
        [x - 1, y + down],
        [x + 1, y + down],
      ]).flat();
      for (const [column, row] of flags[cell] & (SOLID | GATE)
        ? [[x, y - 1], [x, y + block.height], ...beside]
        : [])
        if (this.has(column, row)) flags[this.cell(column, row)] |= USE;
    }
  }
}

const ABOVE: Readonly<Record<Edge, number>> = {
  open: 0,
  wrap: 0,
  wall: SOLID,
  exit: EXIT,
  deadly: VOID,
};
const BESIDE: Readonly<Record<Edge, number>> = {
  open: SOLID,
  wrap: SOLID,
  wall: SOLID,
  exit: EXIT | RIM,
  deadly: VOID | RIM,
};

/** False if the cells around rule out that an action ever smashes a cell. */
function maySmash(level: LevelMap, { smashes, conditions }: Action, cell: Point): boolean {
  const { kinds, fixtures } = settingOf(level);
  return smashes.some((smash) => {
    const feet = { x: cell.x - smash.dx, y: cell.y - smash.dy };
    return [...conditions, { dx: 0, dy: 0, need: "open" }].every(({ dx, dy, need }) => {
      const [x, y] = [feet.x + dx, feet.y + dy];
      const isGate =
        fixtures?.doors.has(y * level.width + x) || fixtures?.locks.has(y * level.width + x);
      return isGate || kindMayMeet(kinds, cellAt(level, { x, y }, feet), need);
    });
  });
}

function flagsOf({ meets, like, part }: CellKind, kind: number): number {
  if (kind === DEADLY) return KILLS;
  if (kind === SMASHABLE) return GATE;
  if (part === "lift") return meets.includes("open") ? LIFT : LIFT | KILLS;
  if (like === "one-way") return FLOOR;
  return meets.includes("ladder") ? LADDER : meets.includes("blocked") ? SOLID : 0;
}
