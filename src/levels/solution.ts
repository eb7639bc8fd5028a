/** Results as plain JSON. */
import type { Action } from "./rules/action.js";
import { chanceOf, makeFraction } from "./rules/chance.js";
import { effortOf } from "./rules/replay.js";
import type { Bounds } from "./search/search.js";

/** `optimal` and `hopeless` are proven. `unknown` means that the budget ran out first. */
export type Status = "optimal" | "hopeless" | "unknown";

/** A legal plan and what it costs. */
export interface PricedPlan {
  readonly effort: number;
  /** The exact fraction in lowest terms, such as `153/200`. */
  readonly chance: string;
  /** The names of the actions. */
  readonly plan: readonly string[];
}

/** `effort`, `chance` and `plan` are those of the best plan found, or null if there is none. */
export interface Solution {
  readonly version: 1;
  readonly status: Status;
  readonly effort: number | null;
  readonly chance: string | null;
  readonly plan: readonly string[] | null;
  /** Proven: no plan that meets P has less effort. Null when hopeless. */
  readonly lowerBound: number | null;
}

/** The bounds of a search that is under way. */
export interface Progress {
  /** The effort of the best plan so far. */
  readonly effort: number | null;
  /** Infinity once the case is proven hopeless. */
  readonly lowerBound: number;
  /** How many partial plans the search has made. */
  readonly labels: number;
}

export function statusOf({ status }: Pick<Bounds, "status">): Status {
  return status === "searching" ? "unknown" : status;
}

export const NO_PLAN = { effort: null, chance: null, plan: null };

export function pricePlan(plan: readonly Action[]): PricedPlan {
  return {
    effort: effortOf(plan),
    chance: makeFraction(chanceOf(plan)),
    plan: plan.map(({ name }) => name),
  };
}

/** What is proven about a case. */
export type Known = Pick<Solution, "status" | "effort" | "lowerBound">;

export function knownOf({ status, plan, lowerBound }: Bounds): Known {
  const proven = Number.isFinite(lowerBound) ? lowerBound : null;
  return { status: statusOf({ status }), effort: plan && effortOf(plan), lowerBound: proven };
}

export function solutionOf(bounds: Bounds): Solution {
  const { status, lowerBound } = knownOf(bounds);
  return { version: 1, status, ...(bounds.plan ? pricePlan(bounds.plan) : NO_PLAN), lowerBound };
}

export function progressOf({ plan, lowerBound, labels }: Bounds): Progress {
  return { effort: plan && effortOf(plan), lowerBound, labels };
}
