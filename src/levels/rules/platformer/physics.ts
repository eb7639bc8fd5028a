/** The numbers of `moves: platformer`, and the size that they give the body in cells. */
import type { Action, Offset, Spot } from "../action.js";

export const FRAMES_A_SECOND = 60;

export interface Size {
  readonly width: number;
  readonly height: number;
}

/** In pixels and seconds. */
export interface Physics {
  /** Missing if the editor's file says it. */
  readonly cell?: Size;
  readonly body: Size;
  readonly gravity: { readonly up: number; readonly down: number };
  readonly run: number;
  readonly jump: number;
  /** By default a cell a frame. */
  readonly fall?: number;
  readonly shortHops: boolean;
  readonly airJumps: number;
  /** Whether the hero can drop through a one-way floor. */
  readonly dropsThrough: boolean;
  /** Feet that meet a wall at most this far below its top get onto it. */
  readonly stepUp: number;
  /** For `away` seconds after the take-off, the hero runs from the wall and cannot steer. */
  readonly wallJump?: { readonly speed: number; readonly away: number };
}

/** The numbers for one level. */
export type LevelPhysics = Physics & { readonly cell: Size };

/** The kind of cell in which a lift's track crosses something deadly, as a boat's does. */
export const DEADLY_LIFT = "deadly lift";

/** What a move may need the hero to be able to do. */
export const SKILLS = ["Jump", "Air Jump", "Wall Jump", "Bounce", "Climb", "Ride"] as const;

export type Skill = (typeof SKILLS)[number];

/** A skill as an entry among a game's actions, which can be forbidden, required, or tied to an item. */
export function skillAction(name: Skill, needs?: string): Action {
  return {
    name,
    ...(name.endsWith("Jump") && { family: "Jump" }),
    effort: 0,
    chance: 100,
    from: "crouching",
    to: "crouching",
    move: { dx: 0, dy: 0 },
    conditions: [],
    smashes: [],
    isSkill: true,
    ...(needs !== undefined && { needs }),
  };
}

/** The same hero, with the speeds of jumping and of running multiplied. */
export function scaled(physics: LevelPhysics, jump: number, run = jump): LevelPhysics {
  const { wallJump } = physics;
  return {
    ...physics,
    run: physics.run * run,
    jump: physics.jump * jump,
    wallJump: wallJump && { ...wallJump, speed: wallJump.speed * jump },
  };
}

/** How many pixels a jump rises, frame by frame. */
export function heightOf({ gravity }: Physics, speed: number): number {
  const loss = gravity.up / FRAMES_A_SECOND;
  const frames = Math.floor(speed / loss);
  return (frames * (speed - (loss * (frames + 1)) / 2)) / FRAMES_A_SECOND;
}

/**
 * The fewest columns and rows that hold the body. A hero who stands anywhere can step into such a
 * block without touching a new cell, so one place for each cell is enough. `left` of the columns lie
 * left of the feet's.
 */
export function blockOf({ body, cell }: LevelPhysics): Size & { readonly left: number } {
  const width = Math.ceil(body.width / cell.width);
  return { width, height: Math.ceil(body.height / cell.height), left: (width - 1) >> 1 };
}

/** A hold on a wall, so many quarters of a cell above the bottom of the feet's cell. */
export interface WallHold {
  readonly side: -1 | 1;
  readonly quarters: number;
  readonly airJumps: number;
}

/** The perch of a hero who has stopped a fall to use something. To steer from rest would gain reach, so the fall goes on straight down. */
export const FALLING = 1;
/** The same for one who was rising, or leaning over an edge, and who loses nothing by steering from rest. */
export const HOVERING = 2;

/** The perch of a hero who stands on the top row. No cell of the map holds the feet, so the one below names the place. */
export const ON_TOP = -1;

/** Where the feet truly are. */
export function trueSpot(spot: Spot): Spot {
  return spot.perch === ON_TOP ? { x: spot.x, y: spot.y - 1 } : spot;
}

export function keyOf({ x, y, perch }: Spot): string {
  return `${x} ${y} ${perch ?? 0}`;
}

export function perchOf({ side, quarters, airJumps }: WallHold): number {
  return HOVERING + 1 + (side > 0 ? 1 : 0) + 2 * quarters + 8 * airJumps;
}

/** For a perch above `HOVERING`. */
export function holdOf(perch: number): WallHold {
  const bits = perch - HOVERING - 1;
  return { side: bits & 1 ? 1 : -1, quarters: (bits >> 1) & 3, airJumps: bits >> 3 };
}

const widened = new WeakMap<readonly Action[], Map<number, readonly Action[]>>();

/** A picture shows a hero of one column. For a wider body, what it shows to either side lies beyond the whole block. */
export function picturesFor(physics: LevelPhysics, actions: readonly Action[]): readonly Action[] {
  const { width, left } = blockOf(physics);
  if (width === 1) return actions;
  const spread = <Cell extends Offset>(cell: Cell): Cell => ({
    ...cell,
    dx: cell.dx && cell.dx + (cell.dx < 0 ? -left : width - 1 - left),
  });
  const known = widened.get(actions) ?? new Map<number, readonly Action[]>();
  const wide =
    known.get(width) ??
    actions.map((it) => ({
      ...it,
      conditions: it.conditions.map(spread),
      smashes: it.smashes.map(spread),
    }));
  widened.set(actions, known.set(width, wide));
  return wide;
}
