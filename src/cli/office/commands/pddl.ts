import { join } from "node:path";
import { writeText } from "../../../node/files/write.js";
import { checkReplaceable } from "../../../node/files/overwrite.js";
import { makePddl, PDDL_MARK } from "../../../office/tools/pddl.js";
import { defineCommand } from "../../program.js";
import { readPuzzle, type SharedOptions } from "../input.js";
import { CASE_HELP, withSharedOptions } from "../options.js";
import { writeJson } from "../output.js";

export const command = withSharedOptions(
  defineCommand(
    "pddl",
    "Write a case for classical planners, without its chance limit.",
    "getaway pddl case.txt task",
  ),
  { json: "print the paths of the two files", timeLimit: null, memoryLimit: null },
)
  .argument("<CASE>", CASE_HELP)
  .argument("<DIR>", "the folder for domain.pddl and problem.pddl")
  .action((path: string, folder: string, flags: SharedOptions) => {
    const puzzle = readPuzzle(path, flags);
    const files = { domain: join(folder, "domain.pddl"), problem: join(folder, "problem.pddl") };
    for (const file of Object.values(files)) {
      checkReplaceable(file, "from getaway pddl", (old) => old.startsWith(PDDL_MARK));
    }
    const { domain, problem } = makePddl(puzzle);
    writeText(files.domain, domain);
    writeText(files.problem, problem);
    if (flags.json) writeJson({ version: 1, ...files });
  });
