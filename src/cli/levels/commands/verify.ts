import { readText } from "../../../system/files/read.js";
import { knownOf } from "../../../levels/solution.js";
import { judgeAnswer } from "../../../levels/verify/judge.js";
import { defineCommand, EXIT } from "../../program.js";
import { checkOneStandardInput } from "../input.js";
import { type MidgameFlags, readMidgame } from "../midgame.js";
import { CASE_HELP, withCaseOptions } from "../options.js";
import { SearchRunner } from "../search-runner.js";
import { printJson, printLines } from "../../terminal.js";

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
  const runner = new SearchRunner(flags);
  const reference = flags.legalOnly ? undefined : () => runner.solve(puzzle).then(knownOf);
  const { verdict, known } = await judgeAnswer(puzzle, answer, reference);
  if (known && verdict.finding === "unproven") runner.reportBounds(known);
  if (flags.json) printJson(verdict);
  else printLines([verdict.message, ...(verdict.picture ? ["", verdict.picture] : [])]);
  if (!verdict.ok) process.exitCode ??= EXIT.checkFailed;
}
