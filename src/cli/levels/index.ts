import type { CommandTable } from "../program.js";

export const levelCommands: CommandTable = {
  solve: () => import("./commands/solve.js"),
  verify: () => import("./commands/verify.js"),
  test: () => import("./commands/test.js"),
  init: () => import("./commands/init.js"),
  check: () => import("./commands/check.js"),
  frontier: () => import("./commands/frontier.js"),
  show: () => import("./commands/show.js"),
  generate: () => import("./commands/generate.js"),
  rules: () => import("./commands/rules.js"),
  pddl: () => import("./commands/pddl.js"),
};
