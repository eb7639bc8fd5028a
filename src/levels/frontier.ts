import { type Job, runSearch } from "./budget.js";
import type { SolveOptions } from "./options.js";
import { searchable } from "./midgame.js";
import type { Puzzle } from "./rules/puzzle.js";
import { createFrontierSearch, type FrontierBounds } from "./search/solver.js";
import { type PricedPlan, pricePlan, type Progress, type Status, statusOf } from "./solution.js";
import { type LevelInput, puzzleOf } from "./solve.js";

export interface Frontier {
  readonly version: 1;
  /** `optimal` means complete. With `unknown`, the points are those proven so far. */
  readonly status: Status;
  /** By rising effort, and so by rising chance. */
  readonly points: readonly PricedPlan[];
}

export function frontierJob(
  puzzle: Puzzle,
  onProgress?: (progress: Progress) => void,
): Job<FrontierBounds> {
  return {
    start: (options) => createFrontierSearch(searchable(puzzle), options),
    report: ({ lowerBound, labels }) => onProgress?.({ effort: null, lowerBound, labels }),
  };
}

export function frontierOf(bounds: FrontierBounds): Frontier {
  return { version: 1, status: statusOf(bounds), points: bounds.plans.map(pricePlan) };
}

/** Every plan that meets P and that no other plan matches in both effort and chance. */
export function frontier(input: LevelInput, options: SolveOptions = {}): Frontier {
  return frontierOf(runSearch(frontierJob(puzzleOf(input, options), options.onProgress), options));
}
