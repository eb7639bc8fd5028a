/** What a flight has needed and touched so far. */
import type { Touch } from "../action.js";
import { type Skill, SKILLS } from "./physics.js";
import { Terrain } from "./terrain.js";

export interface Trail {
  /** A bit for each of `SKILLS`, and then one for the item of each. */
  readonly skills: number;
  /** For each smashable cell, door and lock that it relies on: twice the cell, plus 1 if it must be open. */
  readonly gates: readonly number[];
  readonly items: readonly number[];
  readonly coins: readonly number[];
  /** The coins that it had when it last touched a goal or an exit, and a mark for each of those two. */
  readonly finish: readonly number[];
  readonly touches: readonly Touch[];
}

/** Every trail is made here, so that all have one shape, which keeps the simulation fast. */
export function trailOf(
  skills: number,
  gates: Trail["gates"],
  items: Trail["items"],
  coins: Trail["coins"],
  finish: Trail["finish"],
  touches: Trail["touches"],
): Trail {
  return { skills, gates, items, coins, finish, touches };
}

export const NO_TRAIL = trailOf(0, [], [], [], [], []);

export const GOAL_MARK = -1;
export const EXIT_MARK = -2;

/** `needsItem` says that the hero must hold the skill's item from the start. */
export function using(trail: Trail, skill: Skill | undefined, needsItem = false): Trail {
  const bits = skill ? (needsItem ? 1 + (1 << SKILLS.length) : 1) << SKILLS.indexOf(skill) : 0;
  const { skills, gates, items, coins, finish, touches } = trail;
  return (skills & bits) === bits
    ? trail
    : trailOf(skills | bits, gates, items, coins, finish, touches);
}

/** As `using`, for a skill whose item, if it needs one, the flight itself may have taken. */
export function able(terrain: Terrain, trail: Trail, skill: Skill): Trail {
  const item = terrain.needs.get(skill);
  return using(
    trail,
    skill,
    item !== undefined && (terrain.locks.has(item) || !terrain.gives(trail.items, item)),
  );
}

/** With `withItems`, only those whose items the hero must hold from the start. */
export function skillsOf({ skills }: Trail, withItems = false): Skill[] {
  return SKILLS.filter((_, bit) => skills & (1 << (bit + (withItems ? SKILLS.length : 0))));
}

/** Undefined if the trail relies on the opposite. */
export function withGate(trail: Trail, cell: number, isOpen: boolean): Trail | undefined {
  const gate = 2 * cell + Number(isOpen);
  if (trail.gates.includes(gate ^ 1)) return undefined;
  const { skills, gates, items, coins, finish, touches } = trail;
  return gates.includes(gate)
    ? trail
    : trailOf(skills, gates.concat(gate), items, coins, finish, touches);
}

export function taking(trail: Trail, list: "items" | "coins", cell: number, touch: Touch): Trail {
  if (trail[list].includes(cell)) return trail;
  const { skills, gates, items, coins, finish } = trail;
  const touches = trail.touches.concat(touch);
  return list === "items"
    ? trailOf(skills, gates, items.concat(cell), coins, finish, touches)
    : trailOf(skills, gates, items, coins.concat(cell), finish, touches);
}

export function finishing(trail: Trail, mark: number, touch: Touch): Trail {
  const marks = new Set([mark, ...trail.finish.filter((it) => it < 0)]);
  const finish = [...marks, ...trail.coins];
  if (finish.length === trail.finish.length) return trail;
  return trailOf(
    trail.skills,
    trail.gates,
    trail.items,
    trail.coins,
    finish,
    trail.touches.concat(touch),
  );
}

function isSubset(some: readonly number[], all: readonly number[]): boolean {
  if (some === all) return true;
  if (some.length > all.length) return false;
  for (let at = 0; at < some.length; at++) if (!all.includes(some[at])) return false;
  return true;
}

/**
 * Whether a body with trail `a` can stand in for one with `b`. A coin never hinders a plan, and never
 * causes a softlock. So plans need only the flights that take the most, and softlocks those that take the
 * fewest, and each is found by a simulation of its own. An item can do either.
 */
export function dominates(a: Trail, b: Trail, wantsCoins: boolean): boolean {
  if (a === b) return true;
  if (a.skills & ~b.skills || a.items.length !== b.items.length) return false;
  const less = wantsCoins ? b : a;
  const more = wantsCoins ? a : b;
  return (
    isSubset(less.coins, more.coins) &&
    isSubset(a.gates, b.gates) &&
    isSubset(a.items, b.items) &&
    isSubset(less.finish, more.finish)
  );
}

/** Whether `a` takes just what `b` does, and needs no more. */
export function isAlike(a: Trail, b: Trail): boolean {
  return dominates(a, b, true) && dominates(a, b, false);
}
