import { InputError } from "../../base/errors.js";
import { isRecord } from "../../base/values.js";
import { runSearch } from "../budget.js";
import { isNames, type VerifyOptions } from "../options.js";
import { type Answer, makeAnswer } from "../formats/answer.js";
import { type Solution, solutionOf } from "../solution.js";
import { type LevelInput, puzzleOf } from "../solve.js";
import { solverJob } from "../solver-jobs.js";
import { judgeAnswer } from "./judge.js";
import type { Verdict } from "./verdict.js";

/** Checks an answer, given as text in the puzzle's format or as a result of `solve`. */
export function verify(
  input: LevelInput,
  answer: string | Answer,
  options: VerifyOptions = {},
): Verdict {
  const puzzle = puzzleOf(input, options);
  const solve = (): Solution =>
    solutionOf(runSearch(solverJob(puzzle, options.onProgress), options));
  return judgeAnswer(puzzle, textOf(answer), options.legalOnly ? undefined : solve).verdict;
}

function textOf(answer: unknown): string {
  if (typeof answer === "string") return answer;
  const { status, effort, plan }: Record<string, unknown> = isRecord(answer) ? answer : {};
  if (plan === null) {
    // Having found no plan is not the claim that there is none.
    if (status !== "unknown") return makeAnswer({ effort: null, plan });
    throw new InputError("bad-answer", 'a result that is "unknown" and has no plan is no answer');
  }
  if (typeof effort === "number" && isNames(plan)) return makeAnswer({ effort, plan });
  const message = "an answer must be text, or an object with an effort and a plan of action names";
  throw new InputError("bad-answer", message);
}
