import { Option } from "commander";
import { InputError } from "../../../base/errors.js";
import { sourceName } from "../../../node/files/errors.js";
import { readText } from "../../../node/files/read.js";
import { levelPathsIn, openLevelFile } from "../../../node/office/level-files.js";
import { BUILTIN_RULES } from "../../../office/formats/builtin.js";
import { headerFor } from "../../../office/formats/game/header-for.js";
import type { LevelOptions } from "../../../office/formats/level/layout.js";
import { levelsIn, type UnknownNames } from "../../../office/formats/level/levels.js";
import { defineCommand } from "../../program.js";
import { checkOneStandardInput, gameIn, reading, type SharedOptions } from "../input.js";
import { withSharedOptions } from "../options.js";
import { write, writeJson } from "../output.js";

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
      "print a header to fill in, with the tiles of a file or folder that have no meaning",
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
  const game = gameIn(flags.rules ?? "the built-in rules", text);
  if (flags.for !== undefined) {
    write(headerFor(unknownNamesIn(flags.for, { ...flags, game }), game, text));
  } else if (flags.json) writeJson({ version: 1, actions: game.actions });
  else write(text);
});

function unknownNamesIn(path: string, options: LevelOptions): UnknownNames[] {
  const paths = levelPathsIn(path);
  if (paths.length === 0) throw new InputError("no-map", `${sourceName(path)} holds no levels`);
  return paths.flatMap((each) => {
    const file = openLevelFile(each);
    return reading(each, () => levelsIn(file, options).map((it) => it.unknownNames()));
  });
}
