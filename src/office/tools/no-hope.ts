/** Why a case is hopeless. `--explain` and the app each put the reason into their own words. */
import type { Action } from "../rules/action.js";
import type { Puzzle } from "../rules/puzzle.js";
import { type Reach, reachOf } from "../search/reachable.js";
import { createSafestSearch, type SafestBounds } from "../search/safest.js";
import type { Search, SearchOptions, Status } from "../search/search.js";
import { searchFor, statusOf, type Task } from "../search/task.js";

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
  const createReachSearch = (): Search<NoHope> => {
    let reach: Reach | undefined;
    function* find(): Task {
      reach = yield* reachOf(puzzle, options);
    }
    return searchFor(find(), (stage) => ({
      status: statusOf(stage, true),
      reason: { kind: "sealed", reach },
    }));
  };
  if (puzzle.chance === 0) return createReachSearch();
  let search: Search<NoHope> | Search<SafestBounds> = createSafestSearch(puzzle, options);
  return {
    advance(work) {
      const result = search.advance(work);
      if ("reason" in result) return result;
      const { status, plan } = result;
      if (status === "hopeless") return (search = createReachSearch()).advance(0);
      return { status, reason: plan ? { kind: "risky", safest: plan } : { kind: "unknown" } };
    },
  };
}
