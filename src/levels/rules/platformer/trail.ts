/** What a flight has needed and touched so far. */
import type { Touch } from "../action.js";
import { type Skill, SKILLS } from "./physics.js";

export interface Trail {
  /** A bit for each of `SKILLS`. */
  readonly skills: number;
  /** For each smashable cell, door and lock that it relies on: twice the cell, plus 1 if it must be open. */
  readonly gates: readonly number[];
  readonly items: readonly number[];
  readonly coins: readonly number[];
  /** The coins that it had when it last touched a goal or an exit, and a mark for each of those two. */
  readonly finish: readonly number[];
  readonly touches: readonly Touch[];
}

export const NO_TRAIL: Trail = {
  skills: 0,
  gates: [],
  items: [],
  coins: [],
  finish: [],
  touches: [],
};

export const GOAL_MARK = -1;
export const EXIT_MARK = -2;

export function using(trail: Trail, skill: Skill | undefined): Trail {
  const bit = skill ? 1 << SKILLS.indexOf(skill) : 0;
  return (trail.skills & bit) === bit ? trail : { ...trail, skills: trail.skills | bit };
}

export function skillsOf({ skills }: Trail): Skill[] {
  return SKILLS.filter((_, bit) => skills & (1 << bit));
}

/** Undefined if the trail relies on the opposite. */
export function withGate(trail: Trail, cell: number, isOpen: boolean): Trail | undefined {
  const gate = 2 * cell + Number(isOpen);
  if (trail.gates.includes(gate ^ 1)) return undefined;
  return trail.gates.includes(gate) ? trail : { ...trail, gates: [...trail.gates, gate] };
}

export function taking(trail: Trail, list: "items" | "coins", cell: number, touch: Touch): Trail {
  if (trail[list].includes(cell)) return trail;
  return { ...trail, [list]: [...trail[list], cell], touches: [...trail.touches, touch] };
}

export function finishing(trail: Trail, mark: number, touch: Touch): Trail {
  const marks = new Set([mark, ...trail.finish.filter((it) => it < 0)]);
  const finish = [...marks, ...trail.coins];
  if (finish.length === trail.finish.length) return trail;
  return { ...trail, finish, touches: [...trail.touches, touch] };
}

export function isSubset(some: readonly number[], all: readonly number[]): boolean {
  if (some === all) return true;
  if (some.length > all.length) return false;
  for (const each of some) if (!all.includes(each)) return false;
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
