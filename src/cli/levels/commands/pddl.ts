import { join } from "node:path";
import { checkReplaceable } from "../../../system/files/overwrite.js";
import { readStart } from "../../../system/files/read.js";
import { writeText } from "../../../system/files/write.js";
import { makePddl, PDDL_MARK } from "../../../levels/pddl.js";
import { defineCommand } from "../../program.js";
import { type MidgameFlags, readMidgame } from "../midgame.js";
import { CASE_HELP, withCaseOptions } from "../options.js";
import { printJson } from "../../terminal.js";

export const command = withCaseOptions(
  defineCommand(
    "pddl",
    "Write a case for classical planners, without its chance limit.",
    "getaway pddl case.txt task",
  ),
  { json: "print the paths of the two files" },
)
  .argument("<CASE>", CASE_HELP)
  .argument("<DIR>", "the folder for domain.pddl and problem.pddl")
  .action((path: string, folder: string, flags: MidgameFlags) => {
    const puzzle = readMidgame(path, flags);
    const files = { domain: join(folder, "domain.pddl"), problem: join(folder, "problem.pddl") };
    for (const file of Object.values(files)) {
      checkReplaceable(file, "from getaway pddl", (old) => old.startsWith(PDDL_MARK), readStart);
    }
    const { domain, problem } = makePddl(puzzle);
    writeText(files.domain, domain);
    writeText(files.problem, problem);
    if (flags.json) printJson({ version: 1, ...files });
  });
