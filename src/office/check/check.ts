/** The check of one level, for the library, the command and its threads alike. */
import { type GuardedBudget, type Job, runSearch, runSearchAsync } from "../budget.js";
import type { Puzzle } from "../rules/puzzle.js";
import { type Progress, progressOf } from "../solution.js";
import { createCheck, type Findings } from "./findings.js";
import { type Criteria, type Report, reportOf } from "./report.js";

/** The default time limit for a level. */
export const CHECK_SECONDS = 30;

export interface CheckSettings extends Criteria, GuardedBudget {
  readonly onProgress?: (progress: Progress) => void;
}

export interface Checked {
  readonly report: Report;
  /** Whether more memory could have decided more. */
  readonly outOfMemory: boolean;
}

export function checkLevel(puzzle: Puzzle, settings: CheckSettings): Checked {
  return conclude(puzzle, settings, runSearch(jobOf(puzzle, settings), settings));
}

export async function checkLevelAsync(puzzle: Puzzle, settings: CheckSettings): Promise<Checked> {
  return conclude(puzzle, settings, await runSearchAsync(jobOf(puzzle, settings), settings));
}

function jobOf(puzzle: Puzzle, settings: CheckSettings): Job<Findings> {
  return {
    start: (options) => createCheck(puzzle, settings, options),
    report: ({ best }) => settings.onProgress?.(progressOf(best)),
  };
}

function conclude(puzzle: Puzzle, settings: CheckSettings, findings: Findings): Checked {
  const report = reportOf(puzzle, settings, findings);
  return { report, outOfMemory: findings.outOfMemory };
}
