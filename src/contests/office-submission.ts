import { runSearch } from "../levels/budget.js";
import { makeAnswer } from "../levels/formats/answer.js";
import { puzzleGame } from "../levels/formats/game/game-file.js";
import { parseCase } from "../levels/formats/level/text-level.js";
import type { Puzzle } from "../levels/rules/puzzle.js";
import { createSolver } from "../levels/search/solver.js";
import { solutionOf } from "../levels/solution.js";
import { readInput } from "./streams.js";

/**
 * Answers the case on standard input, with `changes` made to it. This avoids the library's `solve`,
 * whose readers of level editors' files would take a submission past a contest's limit on size.
 */
export async function submitOffice(changes: Partial<Puzzle> = {}): Promise<void> {
  const puzzle = { ...parseCase(await readInput()), actions: puzzleGame().actions, ...changes };
  const bounds = runSearch({ start: (options) => createSolver(puzzle, options) }, {});
  process.stdout.write(makeAnswer(solutionOf(bounds)));
}
