import { Option } from "commander";
import { misuse } from "../../../base/errors.js";
import { makeAnswer } from "../../../levels/formats/answer.js";
import { searchable } from "../../../levels/midgame.js";
import { progressOf, solutionOf, statusOf } from "../../../levels/solution.js";
import { explainNoHope, explainPlan } from "../../../levels/explain/explain.js";
import { createNoHopeSearch } from "../../../levels/search/no-hope.js";
import { wholeNumber } from "../../arguments.js";
import { defineCommand } from "../../program.js";
import { note, printJson, write } from "../../terminal.js";
import { type MidgameFlags, readMidgame } from "../midgame.js";
import { CASE_HELP, withCaseOptions } from "../options.js";
import { painterFor } from "../paint.js";
import { SearchRunner } from "../search-runner.js";

interface SolveFlags extends MidgameFlags {
  readonly explain?: boolean;
  readonly batch?: boolean;
  readonly jobs?: number;
}

export const command = withCaseOptions(
  defineCommand(
    "solve",
    "Find a plan of least effort whose chance is at least P.",
    "getaway solve case.txt",
    "getaway solve map.txt -p 80 --explain",
    "getaway solve --batch --jobs 4 cases.jsonl",
  ),
)
  .argument("[CASE]", CASE_HELP, "-")
  .option("--explain", "say on standard error which steps are risky, or why there is no hope")
  .addOption(
    new Option("--batch", "read a case, and print a result, as JSON on each line").conflicts(
      "explain",
    ),
  )
  .option("--jobs <N>", "threads for --batch (default: 1)", wholeNumber(1, 256))
  .action(solve);

async function solve(path: string, flags: SolveFlags): Promise<void> {
  if (flags.batch) return (await import("../batch.js")).runBatch(path, flags);
  if (flags.jobs !== undefined) misuse("--jobs goes only with --batch");
  const puzzle = readMidgame(path, flags);
  const runner = new SearchRunner(flags);
  const bounds = await runner.solve(puzzle);
  // The exact chance of a very long plan takes seconds to put into digits, and only JSON shows it.
  const progress = progressOf(bounds);
  const plan = bounds.plan?.map(({ name }) => name) ?? null;
  if (flags.json) printJson(solutionOf(bounds));
  else if (plan || bounds.status === "hopeless")
    write(makeAnswer({ effort: progress.effort, plan }));
  if (statusOf(bounds) === "unknown") runner.reportBounds(progress);
  if (flags.explain && bounds.plan) note(explainPlan(puzzle, bounds.plan).join("\n"));
  if (!flags.explain || bounds.status !== "hopeless") return;
  const { reason } = await runner.run({
    start: (options) => createNoHopeSearch(searchable(puzzle), options),
    report: () => runner.show("why there is no hope"),
  });
  note(explainNoHope(puzzle, reason, { paint: painterFor(process.stderr) }).join("\n"));
}
