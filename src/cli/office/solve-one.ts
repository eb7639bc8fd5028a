import { mapped } from "../../base/pieces.js";
import { answerText } from "../../office/formats/answer.js";
import type { Puzzle } from "../../office/rules/puzzle.js";
import type { Bounds } from "../../office/search/search.js";
import { progressOf, solutionOf, statusOf } from "../../office/solution.js";
import { type MidgameFlags, readMidgame } from "./midgame.js";
import { prepared, write, writeJson } from "./output.js";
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
  const runner = new SearchRunner();
  const bounds = await runner.solve(puzzle);
  // The exact chance of a very long plan takes seconds to put into digits, and only JSON shows it.
  const progress = progressOf(bounds);
  const plan = bounds.plan && mapped(bounds.plan, ({ name }) => name);
  if (flags.json) writeJson(prepared(() => solutionOf(bounds)));
  else if (plan || bounds.status === "hopeless") write(answerText(progress.effort, plan));
  if (statusOf(bounds) === "unknown") runner.reportBounds(progress);
  return { puzzle, bounds, runner };
}
