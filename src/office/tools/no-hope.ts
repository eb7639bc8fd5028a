/** Why a case is hopeless. `--explain` and the app each put the reason into their own words. */
import type { Action } from "../rules/action.js";
import type { Puzzle } from "../rules/puzzle.js";
import { type Reach, reachOf } from "../search/reachable.js";
import type { Bounds, SearchOptions } from "../search/search.js";
import { OutOfMemory } from "../search/stores/memory.js";

export type Reason =
  /** There are ways out, but even the safest has a chance below P. */
  | { readonly kind: "risky"; readonly safest: readonly Action[] }
  /** There is no way out at any chance. `reach` is missing if memory ran out. */
  | { readonly kind: "sealed"; readonly reach?: Reach }
  /** The search for the safest plan was stopped. */
  | { readonly kind: "unknown" };

/** The reason for a hopeless case, given the last result of its `createSafestSearch`. */
export function reasonForNoHope(
  puzzle: Puzzle,
  { status, plan }: Pick<Bounds, "status" | "plan">,
  options: SearchOptions,
): Reason {
  if (status === "optimal" && plan) return { kind: "risky", safest: plan };
  if (status !== "hopeless") return { kind: "unknown" };
  try {
    return { kind: "sealed", reach: reachOf(puzzle, options) };
  } catch (error) {
    if (!(error instanceof OutOfMemory)) throw error;
    return { kind: "sealed" };
  }
}
