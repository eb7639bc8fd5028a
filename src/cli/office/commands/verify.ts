import { readText } from "../../../node/files/read.js";
import { inTime } from "../../../node/limits.js";
import type { Bounds } from "../../../office/search/search.js";
import { progressOf, statusOf } from "../../../office/solution.js";
import { judgeAnswer } from "../../../office/verify/judge.js";
import type { Known } from "../../../office/verify/optimality.js";
import { defineCommand, EXIT } from "../../program.js";
import { checkOneStandardInput } from "../input.js";
import { type MidgameFlags, readMidgame } from "../midgame.js";
import { CASE_HELP } from "../options.js";
import { withCaseOptions } from "../play-options.js";
import { writeJson, writeLines } from "../output.js";
import { SearchRunner } from "../search-runner.js";

interface VerifyFlags extends MidgameFlags {
  readonly legalOnly?: boolean;
}

export const command = withCaseOptions(
  defineCommand(
    "verify",
    "Check that an answer is legal, safe enough and of least effort.",
    "getaway verify case.txt answer.txt",
    "./my-solver < case.txt | getaway verify case.txt -",
  ),
)
  .argument("<CASE>", CASE_HELP)
  .argument("[ANSWER]", "an answer in the puzzle's format", "-")
  .option("--legal-only", "only replay the plan; do not ask the solver")
  .action(verify);

async function verify(casePath: string, answerPath: string, flags: VerifyFlags): Promise<void> {
  checkOneStandardInput(casePath, answerPath, flags.rules, flags.after);
  const puzzle = readMidgame(casePath, flags);
  const answer = readText(answerPath);
  const runner = new SearchRunner();
  const reference = flags.legalOnly ? undefined : () => runner.solve(puzzle).then(knownOf);
  const { verdict, known } = await inTime("replaying the answer", () =>
    judgeAnswer(puzzle, answer, reference),
  );
  if (known && verdict.finding === "unproven") runner.reportBounds(known);
  if (flags.json) writeJson(verdict);
  else writeLines([verdict.message, ...(verdict.picture ? ["", verdict.picture] : [])]);
  if (!verdict.ok) process.exitCode ??= EXIT.checkFailed;
}

function knownOf(bounds: Bounds): Known {
  const { effort, lowerBound } = progressOf(bounds);
  return {
    status: statusOf(bounds),
    effort,
    lowerBound: lowerBound < Infinity ? lowerBound : null,
  };
}
