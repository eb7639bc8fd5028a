import { Option } from "commander";
import { InputError } from "../../../base/errors.js";
import { wholeNumber } from "../../arguments.js";
import { defineCommand } from "../../program.js";
import type { MidgameFlags } from "../midgame.js";
import { CASE_HELP } from "../options.js";
import { withCaseOptions } from "../play-options.js";
import { solveOne } from "../solve-one.js";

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
  .action(async (path: string, flags: SolveFlags) => {
    if (flags.batch) return (await import("../batch.js")).runBatch(path, flags);
    if (flags.jobs !== undefined) throw new InputError("usage", "--jobs goes only with --batch");
    const solved = await solveOne(path, flags);
    if (flags.explain) await (await import("../explain.js")).explain(solved);
  });
