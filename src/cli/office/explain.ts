import { OverBudget } from "../../base/errors.js";
import { asLines, type Pieces } from "../../base/pieces.js";
import { searchable } from "../../office/midgame.js";
import { explainNoHope, explainPlan } from "../../office/tools/explain.js";
import { createNoHopeSearch } from "../../office/tools/no-hope.js";
import { note, writeNote } from "../terminal.js";
import { prepared, write } from "./output.js";
import { painterFor } from "./paint.js";
import type { Solved } from "./solve-one.js";

/** The answer is out by now, so an explanation that is stopped does not change the exit code. */
export async function explain(solved: Solved): Promise<void> {
  try {
    write(asLines(await explanationOf(solved)), writeNote);
  } catch (error) {
    if (!(error instanceof OverBudget)) throw error;
    note(`getaway: the explanation is cut short: ${error.message}`);
  }
}

async function explanationOf({ puzzle, bounds, runner }: Solved): Promise<Iterable<Pieces>> {
  if (bounds.plan) return explainPlan(puzzle, bounds.plan);
  if (bounds.status !== "hopeless") return [];
  const { reason } = await runner.run({
    start: (options) => createNoHopeSearch(searchable(puzzle), options),
    report: () => runner.show("why there is no hope"),
  });
  return prepared(() => explainNoHope(puzzle, reason, { paint: painterFor(process.stderr) }));
}
