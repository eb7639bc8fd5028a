import { readText } from "../../../node/files/read.js";
import { BUILTIN_RULES } from "../../../office/formats/builtin.js";
import { defineCommand } from "../../program.js";
import { gameIn, type SharedOptions } from "../input.js";
import { withSharedOptions } from "../options.js";
import { write, writeJson } from "../output.js";

export const command = withSharedOptions(
  defineCommand(
    "rules",
    "Print the built-in rules file, to start your own from.",
    "getaway rules > my-rules.txt",
    "getaway rules --rules my-rules.txt --json",
  ),
  {
    rules: "check and print this file instead",
    json: "print the actions as they were understood",
    chance: null,
    level: null,
    start: null,
    goal: null,
    pad: null,
    delimiter: null,
    timeLimit: null,
    memoryLimit: null,
  },
).action(({ rules, json }: SharedOptions) => {
  const text = rules === undefined ? BUILTIN_RULES : readText(rules);
  const { actions } = gameIn(rules ?? "the built-in rules", text);
  if (json) writeJson({ version: 1, actions });
  else write(text);
});
