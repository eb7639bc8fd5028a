/** Answers lines of a batch. The same code runs in the main thread and in workers. */
import { InputError } from "../base/errors.js";
import { type Budget, runSearchAsync } from "./budget.js";
import type { LevelOptions } from "./formats/level/layout.js";
import { parseCaseLine } from "./formats/case-line.js";
import { fromMidgame, type Midgame } from "./midgame.js";
import { type Solution, solutionOf } from "./solution.js";
import { solverJob } from "./solver-jobs.js";

/** The limits hold for each case. */
export type BatchSettings = LevelOptions & Midgame & Budget;

export interface BatchLine {
  readonly number: number;
  /** Null if the line was too long to keep. */
  readonly text: string | null;
}

export type BatchAnswer = Solution | { readonly status: "invalid"; readonly error: string };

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
    return solutionOf(await runSearchAsync(job, { ...settings, timeLimit }));
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { status: "invalid", error: `line ${number}: ${error.message}` };
  }
}
