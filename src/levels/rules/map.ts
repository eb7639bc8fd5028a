import type { Action, Point, Posture, Spot } from "./action.js";
import { CELL_KINDS, type CellKind, DEADLY, EMPTY, SOLID } from "./cell-kinds.js";
import type { Fixtures } from "./fixtures.js";
import type { LevelPhysics } from "./platformer/physics.js";

export type { Point, Spot };

export type Side = "top" | "right" | "bottom" | "left";

/** The kind of cell that lies beyond each sort of edge. */
const BEYOND = { exit: EMPTY, open: EMPTY, wall: SOLID, deadly: DEADLY, wrap: SOLID } as const;

/** Feet may end beyond an `exit`, which ends the plan, and beyond no other edge. Only a platformer's own moves cross a `wrap`. */
export type Edge = keyof typeof BEYOND;

/** A rectangle of a map that was joined from rooms. */
export interface Room extends Point {
  readonly name: string;
  readonly width: number;
  readonly height: number;
}

export interface World {
  readonly rooms: readonly Room[];
  /** For each cell, the number of its room from 1, or 0 for a gap, which is outside the map. */
  readonly numbers: Uint16Array;
}

/** What a level of a game has besides its cells and its start. */
export interface Setting {
  /** `CELL_KINDS`, in their order, and then the game's own. */
  readonly kinds: readonly CellKind[];
  readonly edges: Readonly<Record<Side, Edge>>;
  /** The hero's posture at the start. */
  readonly posture: Posture;
  /** Indices into the map's cells. */
  readonly goals: ReadonlySet<number>;
  readonly coins: ReadonlySet<number>;
  /** Whether the last coin ends the plan, as it does in a level with no goal and no exit. */
  readonly endsWithLastCoin: boolean;
  /** Whether the game declares a goal and no exit, so that a level without a goal is faulty. */
  readonly needsGoal: boolean;
  /** Whether a softlock fails a level. Under `strict`, so does a place where the hero can only die. */
  readonly softlocks: "allowed" | "fail" | "strict";
  /** As they are at the start. `cells` has the terrain of an open door or lock. */
  readonly fixtures?: Fixtures;
  readonly world?: World;
  readonly platformer?: Platformer;
}

/** All that decides the moves of a platformer's level. It stays the same all through a game. */
export interface Platformer {
  readonly physics: LevelPhysics;
  /** As it was read. */
  readonly level: LevelMap;
  readonly actions: readonly Action[];
}

export const PUZZLE_SETTING: Setting = {
  kinds: CELL_KINDS,
  edges: { top: "exit", right: "exit", bottom: "exit", left: "exit" },
  posture: "standing",
  goals: new Set(),
  coins: new Set(),
  endsWithLastCoin: false,
  needsGoal: false,
  softlocks: "allowed",
};

export function hasExit({ edges }: Pick<Setting, "edges">): boolean {
  return Object.values(edges).includes("exit");
}

/** False if a level has no exit, no goal and no coin. */
export function canEnd(map: LevelMap): boolean {
  const setting = settingOf(map);
  return hasExit(setting) || setting.goals.size > 0 || setting.endsWithLastCoin;
}

/** A setting in which each edge of one sort is of another. */
export function withEdges(setting: Setting, from: Edge, to: Edge): Setting {
  const edges = { ...setting.edges };
  for (const side of Object.keys(edges) as Side[]) if (edges[side] === from) edges[side] = to;
  return { ...setting, edges };
}

export function withMarks(
  setting: Omit<Setting, "goals" | "coins" | "endsWithLastCoin">,
  { goals, coins }: Pick<Setting, "goals" | "coins">,
): Setting {
  const endsWithLastCoin = coins.size > 0 && goals.size === 0 && !hasExit(setting);
  const { kinds, edges, posture, needsGoal, softlocks, fixtures, world, platformer } = setting;
  return {
    kinds,
    edges,
    posture,
    goals,
    coins,
    endsWithLastCoin,
    needsGoal,
    softlocks,
    fixtures,
    world,
    platformer,
  };
}

export interface LevelMap {
  readonly width: number;
  readonly height: number;
  /** The kind of each cell, row by row from the top. */
  readonly cells: Uint8Array;
  /** The feet of the escapee. */
  readonly start: Spot;
  /** Missing in a map of the puzzle itself. */
  readonly setting?: Setting;
}

export function settingOf(map: LevelMap): Setting {
  return map.setting ?? PUZZLE_SETTING;
}

export function isInside({ width, height, setting }: LevelMap, { x, y }: Point): boolean {
  return (
    x >= 0 && x < width && y >= 0 && y < height && setting?.world?.numbers[y * width + x] !== 0
  );
}

/** Undefined outside the map, and in a map that was not joined. */
export function roomAt(map: LevelMap, point: Point): Room | undefined {
  const world = map.setting?.world;
  return world && isInside(map, point)
    ? world.rooms[world.numbers[point.y * map.width + point.x] - 1]
    : undefined;
}

/** The side that a cell outside the map lies beyond, seen from the feet's room. Beyond a corner, the left or right decides. */
export function sideAt(map: LevelMap, { x, y }: Point, feet: Point): Side {
  const room = roomAt(map, feet) ?? { x: 0, y: 0, width: map.width };
  if (x < room.x) return "left";
  if (x >= room.x + room.width) return "right";
  return y < room.y ? "top" : "bottom";
}

export function edgeAt(map: LevelMap, point: Point, feet: Point): Edge {
  return settingOf(map).edges[sideAt(map, point, feet)];
}

/** The terrain of a cell, inside the map or out, before anything is smashed. */
export function cellAt(map: LevelMap, point: Point, feet = map.start): number {
  return isInside(map, point)
    ? map.cells[point.y * map.width + point.x]
    : BEYOND[edgeAt(map, point, feet)];
}
