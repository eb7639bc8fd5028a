import type { Action } from "../rules/action.js";
import { type Chance, chanceOf, compareChances, percent } from "../rules/chance.js";
import { type Puzzle, wholeChance } from "../rules/puzzle.js";
import { ROUNDING, riskOf } from "./heuristics/cost-function.js";

/** A legal plan that gets out. */
export interface Plan {
  readonly actions: readonly Action[];
  readonly effort: number;
  readonly chance: Chance;
  readonly risk: number;
}

export function makePlan(actions: readonly Action[]): Plan {
  let effort = 0;
  let risk = 0;
  for (const action of actions) {
    effort += action.effort;
    risk += riskOf(action.chance / 100);
  }
  return { actions, effort, chance: chanceOf(actions), risk };
}

/** The chance that a plan must reach, or must beat. */
export interface Limit {
  readonly chance: Chance;
  readonly strict: boolean;
  /** No plan within the limit has more risk than this, however the sum was rounded. */
  readonly risk: number;
}

function makeLimit(chance: Chance, risk: number, strict: boolean): Limit {
  return { chance, strict, risk: risk * (1 + ROUNDING) };
}

export function atLeast(percentage: number): Limit {
  return makeLimit(percent(percentage), riskOf(percentage / 100), false);
}

/** The least chance of a puzzle's plan, once the actions made before it have used their share. */
export function limitOf(puzzle: Puzzle): Limit {
  const whole = atLeast(puzzle.chance);
  let spent = 0;
  for (const [chance, count] of puzzle.past?.uses ?? []) spent += count * riskOf(chance / 100);
  if (spent === 0) return whole;
  const made = wholeChance(puzzle);
  const numerator = whole.chance.numerator * made.denominator;
  const denominator = whole.chance.denominator * made.numerator;
  const risk = Math.max(0, whole.risk - spent * (1 - ROUNDING));
  return makeLimit({ numerator, denominator }, risk, false);
}

export function asSafeAs({ chance, risk }: Plan): Limit {
  return makeLimit(chance, risk, false);
}

export function saferThan({ chance, risk }: Plan): Limit {
  return makeLimit(chance, risk, true);
}

export function allows(limit: Limit, chance: Chance): boolean {
  return compareChances(chance, limit.chance) >= (limit.strict ? 1 : 0);
}
