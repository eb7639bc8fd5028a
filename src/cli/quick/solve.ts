import { runCommand } from "../exit.js";
import { solveOne } from "../office/solve-one.js";
import type { PlainSolve } from "./plain-solve.js";

export function run({ path, options }: PlainSolve): Promise<void> {
  return runCommand("getaway", () => solveOne(path, options));
}
