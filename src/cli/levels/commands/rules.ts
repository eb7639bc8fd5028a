import { Option } from "commander";
import { withLinesFor } from "../../../levels/init/draft.js";
import { reading } from "../../../system/files/errors.js";
import { readText } from "../../../system/files/read.js";
import { BUILTIN_RULES, parseGame } from "../../../levels/formats/game/game-file.js";
import { defineCommand } from "../../program.js";
import { survey } from "../init/survey.js";
import { checkOneStandardInput, type SharedOptions } from "../input.js";
import { withSharedOptions } from "../options.js";
import { printJson, write } from "../../terminal.js";

interface RulesFlags extends SharedOptions {
  readonly for?: string;
}

export const command = withSharedOptions(
  defineCommand(
    "rules",
    "Print the built-in rules file, or a header for your levels, to start your own from.",
    "getaway rules > my-rules.txt",
    "getaway rules --for level.tmx > game.rules",
    "getaway rules --rules my-rules.txt --json",
  ).addOption(
    new Option(
      "--for <LEVEL>",
      "print a header to fill in, with all that needs a line in a file or folder",
    ).conflicts("json"),
  ),
  {
    rules: "check and print this file instead",
    json: "print the actions as they were understood",
    chance: null,
    start: null,
    goal: null,
    pad: null,
    delimiter: null,
  },
).action((flags: RulesFlags) => {
  checkOneStandardInput(flags.for, flags.rules);
  const text = flags.rules === undefined ? BUILTIN_RULES : readText(flags.rules);
  const game = reading(flags.rules ?? "the built-in rules", () => parseGame(text));
  if (flags.for !== undefined) {
    const { levels, faults } = survey(flags.for, { path: flags.rules, game }, flags);
    if (faults.length > 0) throw faults[0];
    write(
      withLinesFor(
        text,
        levels.map((it) => it.things),
      ),
    );
  } else if (flags.json) printJson({ version: 1, actions: game.actions });
  else write(text);
});
