import type { CommandTable } from "../program.js";

export const officeCommands: CommandTable = {
  solve: () => import("./solve.js"),
  verify: () => import("./verify.js"),
  test: () => import("./test.js"),
  frontier: () => import("./frontier.js"),
  show: () => import("./show.js"),
  generate: () => import("./generate.js"),
  rules: () => import("./rules.js"),
  pddl: () => import("./pddl.js"),
};
