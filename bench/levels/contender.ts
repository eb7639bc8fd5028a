/** Runs the solver or the baseline on one case, in a process of its own so that each starts cold. */
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { runSearch } from "../../src/levels/budget.js";
import type { Puzzle } from "../../src/levels/rules/puzzle.js";
import { effortOf } from "../../src/levels/rules/replay.js";
import { puzzleOf } from "../../src/levels/solve.js";
import { solverJob } from "../../src/levels/solver-jobs.js";
import { type Finding, textbookSearch } from "./baseline.js";

export const BASELINE_SECONDS = 10;
const SOLVER_SECONDS = 60;
const MEGABYTES = 2000;

export interface Result extends Finding {
  /** Of the search alone. */
  readonly milliseconds: number;
  /** The peak of the whole process. */
  readonly megabytes: number;
}

export function measure(contender: "solver" | "baseline", file: string): Result {
  const args = [process.argv[1], "--contend", contender, file];
  return JSON.parse(execFileSync(process.execPath, args, { encoding: "utf8" })) as Result;
}

/** The other end of `measure`. */
export function contend(contender: string, file: string): void {
  const puzzle = puzzleOf(readFileSync(file, "utf8"), {});
  const start = performance.now();
  const finding =
    contender === "solver"
      ? solverFinding(puzzle)
      : textbookSearch(puzzle, BASELINE_SECONDS, MEGABYTES * 2 ** 20);
  const milliseconds = performance.now() - start;
  const megabytes = process.resourceUsage().maxRSS / 1024;
  console.log(JSON.stringify({ ...finding, milliseconds, megabytes } satisfies Result));
}

function solverFinding(puzzle: Puzzle): Finding {
  const budget = { timeLimit: SOLVER_SECONDS, memoryLimit: MEGABYTES };
  const { status, plan, labels } = runSearch(solverJob(puzzle), budget);
  const isProven = status === "optimal" || status === "hopeless";
  return { effort: isProven ? plan && effortOf(plan) : undefined, labels };
}
