/** The solver as a job: from nothing, or from what is known of a level that is being played. */
import type { Job } from "./budget.js";
import { notesByLevel, searchable } from "./midgame.js";
import type { Puzzle } from "./rules/puzzle.js";
import { effortOf } from "./rules/replay.js";
import { Hints } from "./search/hints.js";
import type { Ledger } from "./search/ledger.js";
import type { Bounds } from "./search/search.js";
import { createSolver } from "./search/solver.js";
import type { Work } from "./search/work.js";
import { type Progress, progressOf } from "./solution.js";

export function solverJob(puzzle: Puzzle, onProgress?: (progress: Progress) => void): Job<Bounds> {
  return {
    start: (options) => createSolver(searchable(puzzle), options),
    report: onProgress && ((bounds) => onProgress(progressOf(bounds))),
  };
}

/** As `solverJob`. For a level that is marked as played, it uses, and adds to, what earlier questions have found. */
export function hintJob(puzzle: Puzzle, onProgress?: (progress: Progress) => void): Job<Bounds> {
  const [job, notes] = [solverJob(puzzle, onProgress), notesByLevel.get(puzzle)];
  if (!notes) return job;
  const hints = (notes.game.hints ??= new Hints(notes.game.first));
  return {
    start(options) {
      const { best: plan } = notes;
      if (plan)
        return {
          advance: () => ({ status: "optimal", plan, lowerBound: effortOf(plan), labels: 0 }),
        };
      const recall = (ledger: Ledger): Work => hints.answer(puzzle, ledger, options);
      return createSolver(searchable(puzzle), { ...options, recall });
    },
    report(bounds) {
      if (bounds.status === "optimal") notes.best = bounds.plan ?? undefined;
      job.report?.(bounds);
    },
  };
}
