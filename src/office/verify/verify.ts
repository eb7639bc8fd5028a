import { InputError } from "../../base/errors.js";
import { runSearch } from "../budget.js";
import { type Answer, makeAnswer } from "../rules/answer.js";
import type { CaseInput } from "../rules/case.js";
import { effortOf } from "../rules/replay.js";
import { solutionOf } from "../solution.js";
import { puzzleOf, type SolveOptions, solverJob } from "../solve.js";
import { checkAnswer } from "./legality.js";
import { checkOptimality } from "./optimality.js";
import type { Verdict } from "./verdict.js";

export interface VerifyOptions extends SolveOptions {
  /** Only replay the plan. Do not ask the solver whether it is the least, or truly hopeless. */
  readonly legalOnly?: boolean;
}

/** Checks an answer, given as text in the puzzle's format or as a result of `solve`. */
export function verify(
  input: CaseInput,
  answer: string | Answer,
  options: VerifyOptions = {},
): Verdict {
  const puzzle = puzzleOf(input, options);
  const { verdict, plan } = checkAnswer(puzzle, textOf(answer));
  if (!verdict.ok || options.legalOnly) return verdict;
  const bounds = runSearch(solverJob(puzzle, options.onProgress), options);
  return checkOptimality(plan && effortOf(plan), solutionOf(bounds));
}

function textOf(answer: string | Answer | undefined): string {
  if (typeof answer === "string") return answer;
  if (answer?.plan === null || Array.isArray(answer?.plan)) return makeAnswer(answer);
  throw new InputError("bad-answer", "an answer must be text, or an object with effort and plan");
}
