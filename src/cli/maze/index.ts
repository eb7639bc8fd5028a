import type { CommandTable } from "../program.js";

export const mazeCommands: CommandTable = {
  play: () => import("./play.js"),
  replay: () => import("./replay.js"),
  judge: () => import("./judge.js"),
  report: () => import("./report.js"),
  compare: () => import("./compare.js"),
  grade: () => import("./grade.js"),
  "check-agent": () => import("./check-agent.js"),
  "new-agent": () => import("./new-agent.js"),
};
