import { searchable } from "../../office/midgame.js";
import { createSafestSearch } from "../../office/search/safest.js";
import type { SearchOptions } from "../../office/search/search.js";
import { explainNoHope, explainPlan } from "../../office/tools/explain.js";
import { note } from "../terminal.js";
import { painterFor } from "./paint.js";
import type { Solved } from "./solve-one.js";

/** The answer is proven by now, so a search that is stopped here does not change the exit code. */
export async function explain({ puzzle, bounds, runner }: Solved): Promise<void> {
  if (bounds.plan) return note(explainPlan(puzzle, bounds.plan).join("\n"));
  if (bounds.status !== "hopeless") return;
  let memory: SearchOptions = {};
  const safest = await runner.run({
    start: (options) => createSafestSearch(searchable(puzzle), (memory = options)),
    report: ({ labels }) => runner.show(`the safest plan, ${labels} labels`),
  });
  note(explainNoHope(puzzle, safest, { ...memory, paint: painterFor(process.stderr) }).join("\n"));
}
