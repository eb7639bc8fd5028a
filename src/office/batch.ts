/** Answers lines of a batch. The same code runs in the main thread and in workers. */
import { InputError } from "../base/errors.js";
import { type Budget, runSearchAsync } from "./budget.js";
import type { LevelOptions } from "./formats/level/layout.js";
import { parseCaseLine } from "./formats/case-line.js";
import { fromMidgame, type Midgame } from "./midgame.js";
import { type Solution, solutionOf } from "./solution.js";
import { solverJob } from "./solve.js";

/** The limits hold for each case. */
export type BatchSettings = LevelOptions & Midgame & Budget;

export interface BatchLine {
  readonly number: number;
  /** Null if the line was too long to keep. */
  readonly text: string | null;
}

export interface BatchAnswers {
  /** One line of JSON for each line. */
  readonly output: string;
  readonly invalid: number;
  readonly unknown: number;
  readonly milliseconds: number;
}

type BatchResult = Solution | { readonly status: "invalid"; readonly error: string };

export async function answerLines(
  lines: readonly BatchLine[],
  settings: BatchSettings,
): Promise<BatchAnswers> {
  const started = Date.now();
  const results: BatchResult[] = [];
  for (const line of lines) results.push(await answerLine(line, settings));
  return {
    output: results.map((result) => `${JSON.stringify(result)}\n`).join(""),
    invalid: results.filter(({ status }) => status === "invalid").length,
    unknown: results.filter(({ status }) => status === "unknown").length,
    milliseconds: Date.now() - started,
  };
}

async function answerLine(
  { number, text }: BatchLine,
  settings: BatchSettings,
): Promise<BatchResult> {
  try {
    if (text === null) throw new InputError("too-large", "the case is over the limit of 64 MB");
    const { map, chance } = parseCaseLine(text, settings);
    const job = solverJob(fromMidgame({ map, chance, actions: settings.game.actions }, settings));
    return solutionOf(await runSearchAsync(job, settings));
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { status: "invalid", error: `line ${number}: ${error.message}` };
  }
}
