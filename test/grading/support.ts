import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { DEFAULT_RUN } from "../../src/maze/judging/run.js";
import { NO_GAMES } from "../../src/maze/judging/statistics.js";

/** A short run that plays no baseline. */
export const QUICK = ["--mazes", "3", "--max-moves", "200", "--baseline", "3=100"];
export const UNBOXED = [...QUICK, "--no-sandbox"];

/** Reads files of a folder. One that is missing is empty. */
export const readerOf = (cwd) => (path) =>
  existsSync(join(cwd, path)) ? readFileSync(join(cwd, path), "utf8") : "";

/** The grade of a student on the whole standard set. */
export const record = (name, totals = {}, more = {}) => ({
  submission: name,
  students: [{ name, id: "7" }],
  late: false,
  totals: { ...NO_GAMES, mazes: 1000, ...totals },
  blank: "",
  problem: "",
  advice: "",
  movesHash: "",
  sameAs: [],
  position: 1,
  run: DEFAULT_RUN,
  ...more,
});
