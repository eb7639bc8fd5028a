/** The searches that the puzzle's first answer does not need. */
import type { Budget } from "../../levels/budget.js";
import { CHECK_SECONDS, checkLevelAsync } from "../../levels/check/check.js";
import type { Report } from "../../levels/check/report.js";
import { playLegal } from "../../levels/midgame.js";
import type { Puzzle } from "../../levels/rules/puzzle.js";
import type { Bounds } from "../../levels/search/search.js";

export { createNoHopeSearch } from "../../levels/search/no-hope.js";
export { createSoftlockSearch } from "../../levels/search/softlocks.js";

/** A report, and its plans as actions. What it has not proven has the status `searching`. */
export interface Checked {
  readonly report: Report;
  readonly best: Bounds;
  readonly softlock?: Pick<Bounds, "status" | "plan">;
}

export async function check(puzzle: Puzzle, budget: Budget): Promise<Checked> {
  const settings = { ...budget, timeLimit: CHECK_SECONDS, withEvidence: true };
  const report = await checkLevelAsync(puzzle, settings);
  const { status, plan, lowerBound, softlock } = report;
  const played = (names: readonly string[]): Bounds["plan"] => playLegal(puzzle, names).plan;
  const best = {
    status: status === "unknown" ? "searching" : status,
    plan: plan && played(plan),
    lowerBound: lowerBound ?? Infinity,
    labels: 0,
  } as const;
  if (softlock === undefined) return { report, best };
  if (softlock)
    return { report, best, softlock: { status: "searching", plan: played(softlock.plan) } };
  return {
    report,
    best,
    softlock: { status: softlock === false ? "hopeless" : "unknown", plan: null },
  };
}
