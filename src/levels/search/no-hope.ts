/** Why a case is hopeless. `--explain` and the app each put the reason into their own words. */
import type { Action } from "../rules/action.js";
import type { Puzzle } from "../rules/puzzle.js";
import { type Reach, reachOf } from "./reachable.js";
import { safestPlan } from "./solver.js";
import { type Search, searchFor, type SearchOptions, type Status, statusOf } from "./search.js";
import { type Work } from "./work.js";

export type Reason =
  /** There are ways out, but even the safest has a chance below P. */
  | { readonly kind: "risky"; readonly safest: readonly Action[] }
  /** There is no way out at any chance. `reach` is missing if the search for it was stopped. */
  | { readonly kind: "sealed"; readonly reach?: Reach }
  /** The search for the safest plan was stopped. */
  | { readonly kind: "unknown" };

/** The status is `optimal` once the reason is whole. */
export interface NoHope {
  readonly status: Status;
  readonly reason: Reason;
}

/** For a puzzle that is proven hopeless: looks for its safest plan, or else for the cells in reach. */
export function createNoHopeSearch(puzzle: Puzzle, options: SearchOptions = {}): Search<NoHope> {
  let reason: Reason = { kind: puzzle.chance === 0 ? "sealed" : "unknown" };
  function* find(): Work {
    const safest = puzzle.chance === 0 ? undefined : yield* safestPlan(puzzle, options);
    reason = safest ? { kind: "risky", safest: safest.actions } : { kind: "sealed" };
    const tell = (reach: Reach): void => void (reason = { kind: "sealed", reach });
    if (!safest) tell(yield* reachOf(puzzle, { ...options, beforeMiss: tell }));
  }
  return searchFor(find(), (stage) => ({ status: statusOf(stage, true), reason }));
}
