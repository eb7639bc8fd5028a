/** The check of one level, for the library, the command and its threads alike. */
import { type Budget, type Job, runSearch, runSearchAsync } from "../budget.js";
import type { Puzzle } from "../rules/puzzle.js";
import { type Progress, progressOf } from "../solution.js";
import { createCheck, type Findings } from "./findings.js";
import { type Criteria, type Report, reportOf } from "./report.js";

/** The default time limit for a level. */
export const CHECK_SECONDS = 30;

export interface CheckSettings extends Criteria, Budget {
  readonly onProgress?: (progress: Progress) => void;
}

export function checkLevel(puzzle: Puzzle, settings: CheckSettings): Report {
  return reportOf(puzzle, settings, runSearch(jobOf(puzzle, settings), settings));
}

export async function checkLevelAsync(puzzle: Puzzle, settings: CheckSettings): Promise<Report> {
  return reportOf(puzzle, settings, await runSearchAsync(jobOf(puzzle, settings), settings));
}

function jobOf(puzzle: Puzzle, settings: CheckSettings): Job<Findings> {
  return {
    start: (options) => createCheck(puzzle, settings, options),
    report: ({ best }) => settings.onProgress?.(progressOf(best)),
  };
}
