/** Accepts any legal plan with the answer file's effort. It replays, and never searches. */
import { parseAnswer } from "../../../office/formats/answer.js";
import { builtinActions } from "../../../office/formats/builtin.js";
import { parseCase } from "../../../office/formats/case.js";
import { effortOf } from "../../../office/rules/replay.js";
import { checkAnswer } from "../../../office/verify/legality.js";
import { checkOptimality } from "../../../office/verify/optimality.js";
import { readInput } from "../streams.js";
import { validateOutput } from "../validator.js";

validateOutput(async (input, answer) => {
  const puzzle = { ...parseCase(input), actions: builtinActions() };
  const { effort } = parseAnswer(answer);
  const { verdict, plan } = checkAnswer(puzzle, await readInput());
  if (!verdict.ok) return { accepted: false, message: verdict.message };

  const claimed = plan && effortOf(plan);
  if (claimed !== null && claimed < (effort ?? Infinity)) {
    throw new Error(
      `the answer file is wrong: the submission has a legal plan of effort ${claimed}`,
    );
  }
  const status = effort === null ? "hopeless" : "optimal";
  const { ok, message } = checkOptimality(claimed, { status, effort, lowerBound: effort });
  return { accepted: ok, message };
});
