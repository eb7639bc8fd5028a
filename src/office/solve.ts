import { fromSource, InputError } from "../base/errors.js";
import { type Budget, type Job, runSearch, runSearchAsync } from "./budget.js";
import type { Action } from "./rules/action.js";
import { builtinActions } from "./rules/builtin.js";
import { type CaseInput, type CaseOptions, parseCase } from "./rules/case.js";
import type { Puzzle } from "./rules/puzzle.js";
import { parseRules } from "./rules/rules-file.js";
import type { Bounds } from "./search/search.js";
import { createSolver } from "./search/solver.js";
import { type Progress, progressOf, type Solution, solutionOf } from "./solution.js";

export interface PuzzleOptions extends CaseOptions {
  /** The text of a rules file, to use in place of the built-in rules. */
  readonly rules?: string;
}

export interface SolveOptions extends PuzzleOptions, Budget {
  /** Called some 40 times a second during the search, and once at its end. */
  readonly onProgress?: (progress: Progress) => void;
}

export function actionsOf(rules: unknown): readonly Action[] {
  if (rules === undefined) return builtinActions();
  if (typeof rules === "string") return fromSource("rules", () => parseRules(rules));
  throw new InputError("bad-option", "rules must be the text of a rules file");
}

export function puzzleOf(input: CaseInput, options: PuzzleOptions): Puzzle {
  const { map, chance } = parseCase(input, options);
  return { map, chance, actions: actionsOf(options.rules) };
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
