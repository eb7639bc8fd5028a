/** Answers lines of a batch. The same code runs in the main thread and in workers. */
import { InputError } from "../base/errors.js";
import { type GuardedBudget, runSearchAsync } from "./budget.js";
import type { LevelOptions } from "./formats/level/layout.js";
import { parseCaseLine } from "./formats/case-line.js";
import { fromMidgame, type Midgame } from "./midgame.js";
import { type Solution, solutionOf, type Status } from "./solution.js";
import { solverJob } from "./solve.js";

/** The limits hold for each case. */
export type BatchSettings = LevelOptions & Midgame & GuardedBudget;

export interface BatchLine {
  readonly number: number;
  /** Null if the line was too long to keep. */
  readonly text: string | null;
}

export interface BatchAnswer {
  /** One line of JSON. */
  readonly output: string;
  readonly status: Status | "invalid";
  /** Whether more memory could have decided it. */
  readonly outOfMemory: boolean;
}

export interface BatchAnswers {
  /** For the first line, and for as many more as were quick. */
  readonly answers: readonly BatchAnswer[];
  readonly milliseconds: number;
}

/** No answer waits longer than this for the lines that follow it in a group. */
const PATIENCE_SECONDS = 0.05;
/** A longer line may take more time than that to read. */
const LONGEST_QUICK_LINE = 1 << 18;

export async function answerLines(
  [first, ...rest]: readonly BatchLine[],
  settings: BatchSettings,
): Promise<BatchAnswers> {
  const started = Date.now();
  const answers = [await answerLine(first, settings)];
  const end = Date.now() + PATIENCE_SECONDS * 1000;
  for (const line of rest) {
    if ((line.text?.length ?? 0) > LONGEST_QUICK_LINE) break;
    const timeLimit = Math.min((end - Date.now()) / 1000, settings.timeLimit ?? Infinity);
    const answer = await answerLine(line, { ...settings, timeLimit, guard: undefined });
    if (answer.status === "unknown") break;
    answers.push(answer);
  }
  return { answers, milliseconds: Date.now() - started };
}

export async function answerLine(
  { number, text }: BatchLine,
  settings: BatchSettings,
): Promise<BatchAnswer> {
  const started = Date.now();
  try {
    if (text === null)
      throw new InputError(
        "too-large",
        "the case is over the limit of 64 MB, or too long for the --memory-limit",
      );
    const { map, chance } = parseCaseLine(text, settings);
    const job = solverJob(fromMidgame({ map, chance, actions: settings.game.actions }, settings));
    const timeLimit = (settings.timeLimit ?? Infinity) - (Date.now() - started) / 1000;
    const bounds = await runSearchAsync(job, { ...settings, timeLimit });
    return answerOf(solutionOf(bounds), bounds.status === "unknown");
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return answerOf({ status: "invalid", error: `line ${number}: ${error.message}` }, false);
  }
}

type BatchResult = Solution | { readonly status: "invalid"; readonly error: string };

function answerOf(result: BatchResult, outOfMemory: boolean): BatchAnswer {
  return { output: `${JSON.stringify(result)}\n`, status: result.status, outOfMemory };
}
