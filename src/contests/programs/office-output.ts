/** Accepts any legal plan with the answer file's effort. It replays, and never searches. */
import { parseAnswer } from "../../levels/formats/answer.js";
import { puzzleGame } from "../../levels/formats/game/game-file.js";
import { parseCase } from "../../levels/formats/level/text-level.js";
import { judgeAnswer, WrongListing } from "../../levels/verify/judge.js";
import { readInput } from "../streams.js";
import { validateOutput } from "../validator.js";

validateOutput(async (input, answer) => {
  const puzzle = { ...parseCase(input), actions: puzzleGame().actions };
  const { effort } = parseAnswer(answer);
  try {
    const { verdict } = judgeAnswer(puzzle, await readInput(), effort);
    return { accepted: verdict.ok, message: verdict.message };
  } catch (error) {
    if (!(error instanceof WrongListing)) throw error;
    const found = `the submission has a legal plan of effort ${error.effort}`;
    throw new Error(`the answer file is wrong: ${found}`, { cause: error });
  }
});
