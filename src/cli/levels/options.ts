/** The options that office commands share. */
import { type Command, InvalidArgumentError, Option } from "commander";
import { isDelimiter } from "../../levels/formats/case-text.js";
import { type Cell, parseCell } from "../../levels/formats/cell.js";
import { parseLeastChance } from "../../levels/rules/chance.js";
import { seconds, wholeNumber } from "../arguments.js";
import type { SharedOptions } from "./input.js";
import { applyLimits } from "./limits.js";

export const CASE_HELP = "a text case, or a level from Tiled or LDtk; - is standard input";

/** A command's own help for a shared option. Null leaves out one that means nothing to it. */
type SharedHelp = { readonly [Name in keyof SharedOptions]?: string | null };

export function withSharedOptions(command: Command, help: SharedHelp = {}): Command {
  const options: Record<keyof SharedOptions, Option> = {
    chance: new Option(
      "-p, --chance <P>",
      "the least chance in percent; wins over the file's",
    ).argParser(leastChance),
    pad: new Option("--pad", "fill short rows with empty cells"),
    delimiter: new Option("--delimiter <C>", "a character that ends a row").argParser(delimiter),
    rules: new Option("--rules <FILE>", "play by this rules file, not by the puzzle's"),
    level: new Option("--level <NAME>", "which level, of a file that holds several"),
    start: new Option("--start <COLUMN,ROW>", "start here, from 1,1 at the top left").argParser(
      cell,
    ),
    goal: new Option("--goal <COLUMN,ROW>", "add a goal; may be repeated").argParser(moreCells),
    json: new Option("--json", "print one line of JSON"),
    timeLimit: new Option(
      "--time-limit <SECONDS>",
      "stop after this long (default: never)",
    ).argParser(seconds),
    memoryLimit: new Option(
      "--memory-limit <MB>",
      "for the whole process (default: half of the free memory)",
    ).argParser(wholeNumber(1)),
  };
  for (const [name, option] of Object.entries(options)) {
    const own = help[name as keyof SharedOptions];
    option.description = own ?? option.description;
    if (own !== null) command.addOption(option);
  }
  return command.hook("preAction", () => applyLimits(command));
}

function cell(text: string): Cell {
  // PowerShell takes 3,12 for a list, and npm's shim hands that on as "3 12".
  const parsed = parseCell(text.replace(/^(\d+) (\d+)$/, "$1,$2"));
  if (parsed) return parsed;
  throw new InvalidArgumentError("Expected a column and a row, counted from 1, such as 3,12.");
}

function moreCells(text: string, earlier: readonly Cell[] = []): Cell[] {
  return [...earlier, cell(text)];
}

function delimiter(text: string): string {
  if (isDelimiter(text)) return text;
  throw new InvalidArgumentError("Expected one character that is no map symbol, such as ';'.");
}

function leastChance(text: string): number {
  try {
    return parseLeastChance(text);
  } catch {
    throw new InvalidArgumentError("Expected a whole percentage from 0 to 100, such as 50.");
  }
}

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
export function withCaseOptions(command: Command, help: SharedHelp = {}): Command {
  const rules =
    "the game (default: the getaway.rules in or above the case's folder, or else the puzzle)";
  return withSharedOptions(command, { rules, ...help })
    .option("--after <FILE>", "go on from the end of these actions, one a line")
    .addOption(forbidOption());
}
