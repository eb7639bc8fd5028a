import { fromSource } from "../../../base/errors.js";
import { sourceName } from "../../../node/files/errors.js";
import { readText } from "../../../node/files/read.js";
import { BUILTIN_RULES } from "../../../office/formats/builtin.js";
import { parseRules } from "../../../office/formats/rules-file.js";
import { defineCommand } from "../../program.js";
import type { SharedOptions } from "../input.js";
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
    pad: null,
    delimiter: null,
    timeLimit: null,
    memoryLimit: null,
  },
).action(({ rules, json }: SharedOptions) => {
  const text = rules === undefined ? BUILTIN_RULES : readText(rules);
  const actions = fromSource(sourceName(rules ?? "the built-in rules"), () => parseRules(text));
  if (json) writeJson({ version: 1, actions });
  else write(text);
});
