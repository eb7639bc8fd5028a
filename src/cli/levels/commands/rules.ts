import { Option } from "commander";
import { InputError } from "../../../base/errors.js";
import { reading, sourceName } from "../../../system/files/errors.js";
import { readText } from "../../../system/files/read.js";
import { levelPathsIn, openLevel } from "../files/level-folders.js";
import { BUILTIN_RULES, parseGame } from "../../../levels/formats/game/game-file.js";
import { headerFor } from "../../../levels/formats/game/header-for.js";
import type { LevelOptions } from "../../../levels/formats/level/layout.js";
import { levelsIn } from "../../../levels/formats/level/levels.js";
import { blanksIn } from "../../../levels/formats/things/blanks.js";
import type { Thing } from "../../../levels/formats/things/thing.js";
import { defineCommand } from "../../program.js";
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
    write(headerFor(blanksIn(thingsIn(flags.for, { ...flags, game }), game), game, text));
  } else if (flags.json) printJson({ version: 1, actions: game.actions });
  else write(text);
});

function thingsIn(path: string, options: RulesFlags & LevelOptions): Thing[] {
  const paths = levelPathsIn(path, {
    rulesIn: () => ({ path: options.rules, game: options.game }),
  });
  if (paths.length === 0) throw new InputError("no-map", `${sourceName(path)} holds no levels`);
  return paths.flatMap((each) => {
    const file = openLevel(each, { path: options.rules, game: options.game });
    return reading(each, () => levelsIn(file, options).flatMap((it) => it.things()));
  });
}
