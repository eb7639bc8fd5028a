import { makeAnswer } from "../../office/formats/answer.js";
import type { Puzzle } from "../../office/rules/puzzle.js";
import type { Bounds } from "../../office/search/search.js";
import { solutionOf } from "../../office/solution.js";
import { type MidgameFlags, readMidgame } from "./midgame.js";
import { write, writeJson } from "./output.js";
import { SearchRunner } from "./search-runner.js";

export interface Solved {
  readonly puzzle: Puzzle;
  readonly bounds: Bounds;
  readonly runner: SearchRunner;
}

/** Solves one case, and prints its answer. */
export async function solveOne(path: string, flags: MidgameFlags): Promise<Solved> {
  return solvePuzzle(readMidgame(path, flags), flags);
}

export async function solvePuzzle(puzzle: Puzzle, flags: MidgameFlags): Promise<Solved> {
  const runner = new SearchRunner(flags);
  const bounds = await runner.solve(puzzle);
  const solution = solutionOf(bounds);
  if (flags.json) writeJson(solution);
  else if (solution.plan || solution.status === "hopeless") write(makeAnswer(solution));
  if (solution.status === "unknown") runner.reportBounds(solution);
  return { puzzle, bounds, runner };
}
