import { fromSource } from "../base/errors.js";
import { type Job, runSearch, runSearchAsync } from "./budget.js";
import { checkOptions, type SolveOptions } from "./options.js";
import { builtinActions } from "./formats/builtin.js";
import { type CaseInput, parseCase } from "./formats/case.js";
import type { Puzzle } from "./rules/puzzle.js";
import { parseRules } from "./formats/rules-file.js";
import type { Bounds } from "./search/search.js";
import { createSolver } from "./search/solver.js";
import { type Progress, progressOf, type Solution, solutionOf } from "./solution.js";

export function puzzleOf(input: CaseInput, options: SolveOptions): Puzzle {
  checkOptions(options);
  const { map, chance } = parseCase(input, options);
  const { rules } = options;
  const actions =
    rules === undefined ? builtinActions() : fromSource("rules", () => parseRules(rules));
  return { map, chance, actions };
}

export function solverJob(puzzle: Puzzle, onProgress?: (progress: Progress) => void): Job<Bounds> {
  return {
    start: (options) => createSolver(puzzle, options),
    report: onProgress && ((bounds) => onProgress(progressOf(bounds))),
  };
}

/** Finds a plan of least effort whose chance is at least P. Bad input throws an `InputError`. */
export function solve(input: CaseInput, options: SolveOptions = {}): Solution {
  return solutionOf(runSearch(solverJob(puzzleOf(input, options), options.onProgress), options));
}

/** As `solve`, without blocking the event loop. An abort resolves with the status `unknown`. */
export async function solveAsync(input: CaseInput, options: SolveOptions = {}): Promise<Solution> {
  const job = solverJob(puzzleOf(input, options), options.onProgress);
  return solutionOf(await runSearchAsync(job, options));
}
