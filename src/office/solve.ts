import { fromSource } from "../base/errors.js";
import { type Job, runSearch, runSearchAsync } from "./budget.js";
import { checkOptions, type SolveOptions } from "./options.js";
import { puzzleGame } from "./formats/builtin.js";
import type { CaseInput } from "./formats/case.js";
import { parseGame } from "./formats/game/game-file.js";
import { readLevel } from "./formats/level/levels.js";
import { parseTextLevel } from "./formats/level/text-level.js";
import type { Game } from "./rules/game.js";
import type { Puzzle } from "./rules/puzzle.js";
import type { Bounds } from "./search/search.js";
import { createSolver } from "./search/solver.js";
import { type Progress, progressOf, type Solution, solutionOf } from "./solution.js";

export function gameOf({ rules }: Pick<SolveOptions, "rules">): Game {
  return rules === undefined ? puzzleGame() : fromSource("rules", () => parseGame(rules));
}

export function puzzleOf(input: CaseInput, options: SolveOptions): Puzzle {
  checkOptions(options);
  const game = gameOf(options);
  const { map, chance } =
    typeof input === "string"
      ? readLevel({ name: "", text: input, readFile: options.readFile }, { ...options, game })
      : parseTextLevel(input, { ...options, game });
  return { map, chance, actions: game.actions };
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
