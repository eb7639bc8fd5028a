import { Option } from "commander";
import { MOVES } from "../../../levels/init/draft.js";
import { defineCommand } from "../../program.js";
import { runInit } from "../init/run.js";

export const command = defineCommand(
  "init",
  "Write getaway.rules for a game's levels, or add to it what is new in them.",
  "getaway init levels --moves platformer",
)
  .argument("[PATH]", "a folder of levels, or one level", ".")
  .addOption(new Option("--moves <KIND>", "how the hero moves").choices(MOVES))
  .action(runInit);
