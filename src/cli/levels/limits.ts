/** What every command for levels does before its action. */
import { existsSync, statSync } from "node:fs";
import { createRequire } from "node:module";
import type * as V8 from "node:v8";
import type { Command } from "commander";
import { readBytes } from "../../system/files/read.js";
import { setTimeLimit } from "../../system/limits.js";
import type { MidgameFlags } from "./midgame.js";

/** On a level and other files this short, these commands take long only in the search, which keeps to the limits itself. */
const SHORT = {
  level: 2 ** 18,
  other: 2 ** 15,
  commands: ["solve", "check", "verify", "frontier"],
};

/**
 * Half of a search's first second goes to V8's optimising compiler. With less inlining and no loop
 * peeling it takes half as long, and its code is as fast on loops over typed arrays. Node 20 also optimises code
 * that is only warm, unless its budget is raised. Later releases lack that flag.
 */
const V8_FLAGS =
  "--max-inlined-bytecode-size-cumulative=200 --no-turbo-loop-peeling" +
  (process.versions.node.startsWith("20.") ? " --interrupt-budget=400000" : "");

export async function applyLimits(command: Command): Promise<void> {
  const flags = command.opts<MidgameFlags & { batch?: boolean }>();
  const isGiven = (name: string): boolean => command.getOptionValueSource(name) === "cli";
  setTimeLimit(flags.timeLimit);
  // A batch keeps to its limits by the length of its lines.
  if (["timeLimit", "memoryLimit"].some(isGiven) && !flags.batch)
    await (
      await import("../../system/supervisor.js")
    ).supervise(flags, () => !isShort(command, flags));
  // A small map ends before this runs, and is spared loading the module.
  const v8 = (): typeof V8 => createRequire(process.execPath)("node:v8") as typeof V8;
  setImmediate(() => v8().setFlagsFromString(V8_FLAGS)).unref();
}

function isShort(command: Command, { rules, after }: MidgameFlags): boolean {
  const [level = ".", ...others] = (command.processedArgs as (string | string[])[]).flat();
  const sizeOf = (path: string): number => {
    if (path === "-") return readBytes(path).length;
    return existsSync(path) && statSync(path).isFile() ? statSync(path).size : Infinity;
  };
  return (
    SHORT.commands.includes(command.name()) &&
    sizeOf(level) < SHORT.level &&
    [...others, rules, after].every((path) => path === undefined || sizeOf(path) < SHORT.other)
  );
}
