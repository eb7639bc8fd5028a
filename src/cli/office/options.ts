/** The options that office commands share. */
import { type Command, InvalidArgumentError } from "commander";
import { parseLeastChance } from "../../office/rules/chance.js";
import { seconds, wholeNumber } from "../arguments.js";

export const CASE_HELP = "a case file: P, then the map; - is standard input";

export function withRules(command: Command): Command {
  return command
    .option("--rules <FILE>", "use these rules, not the built-in ones")
    .option("--json", "print one line of JSON");
}

export function withCaseOptions(command: Command): Command {
  return withRules(command)
    .option("-p, --chance <P>", "the least chance in percent; wins over the file's", leastChance)
    .option("--pad", "fill short rows with empty cells")
    .option("--delimiter <C>", "a character that ends a row");
}

export function withLimits(
  command: Command,
  timeHelp = "stop searching after this long (default: never)",
): Command {
  const memoryHelp = "for the whole process (default: half of the free memory)";
  return command
    .option("--time-limit <SECONDS>", timeHelp, seconds)
    .option("--memory-limit <MB>", memoryHelp, wholeNumber(1));
}

export function withSharedOptions(command: Command, timeHelp?: string): Command {
  return withLimits(withCaseOptions(command), timeHelp);
}

export function leastChance(text: string): number {
  try {
    return parseLeastChance(text);
  } catch {
    throw new InvalidArgumentError("Expected a whole percentage from 0 to 100, such as 50.");
  }
}
