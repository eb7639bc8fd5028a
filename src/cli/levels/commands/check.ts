import { InvalidArgumentError, Option } from "commander";
import { CHECK_SECONDS } from "../../../levels/check/check.js";
import { MOST_MARGIN } from "../../../levels/options.js";
import { wholeNumber } from "../../arguments.js";
import { defineCommand } from "../../program.js";
import { runCheck } from "../check/run.js";
import { forbidOption, repeatable, withSharedOptions } from "../options.js";

export const command = withSharedOptions(
  defineCommand(
    "check",
    "Check that each of a game's levels can be finished, and fail if one cannot.",
    "getaway check",
    "getaway check --watch --html report.html",
    "getaway check levels --rules game.rules --baseline efforts.json --time-limit 10",
  ),
  {
    json: "print a line of JSON for each level",
    rules: "the game (default: the getaway.rules in or above a level's folder)",
    timeLimit: `for each level (default: ${CHECK_SECONDS})`,
  },
)
  .setOptionValueWithSource("timeLimit", CHECK_SECONDS, "default")
  .argument("[PATH...]", "levels as text or from Tiled or LDtk, and folders of them (default: .)")
  .option(
    "--softlocks",
    "fail a level in which the hero can get stuck, even in a game that allows it",
  )
  .option("--baseline <FILE>", "also fail a level whose least effort is not the one in this file")
  .option("--update", "write the least efforts to the baseline")
  .addOption(
    repeatable("--require <ACTION>", "also fail a level that can be finished without this action"),
  )
  .option(
    "--margin <PERCENT>",
    "also fail a platformer's level that a hero so much weaker cannot finish",
    parseMargin,
  )
  .addOption(forbidOption())
  .option("--jobs <N>", "check up to N levels at once (default: 1)", wholeNumber(1, 256))
  .option("--html <FILE>", "also write a page with the table, and a picture of each failure")
  .option("--junit <FILE>", "also write JUnit XML, with a test case for each level")
  .addOption(
    new Option("--watch", "go on, and check each level again when it changes").conflicts("update"),
  )
  .action(runCheck);

function parseMargin(text: string): number {
  const margin = Number(/^(\d*\.?\d+)\s*%?$/.exec(text.trim())?.[1]);
  if (margin <= MOST_MARGIN) return margin;
  throw new InvalidArgumentError(`Expected a percentage from 0 to ${MOST_MARGIN}, such as 5.`);
}
