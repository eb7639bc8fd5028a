/** The options that say what has been played, and what may be. */
import { type Command, Option } from "commander";
import { withSharedOptions } from "./options.js";

/** An option that may be given many times, and collects its values. */
export function repeatable(flags: string, description: string): Option {
  return new Option(flags, `${description}; may be repeated`).argParser(
    (value: string, earlier: readonly string[] = []) => [...earlier, value],
  );
}

export function forbidOption(): Option {
  return repeatable(
    "--forbid <ACTION>",
    "play without this action, on either side if none is named",
  );
}

/** The options of a command that takes one case. */
export function withCaseOptions(...shared: Parameters<typeof withSharedOptions>): Command {
  return withSharedOptions(...shared)
    .option("--after <FILE>", "go on from the end of these actions, one a line")
    .addOption(forbidOption());
}
