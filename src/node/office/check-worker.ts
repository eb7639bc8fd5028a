import { type Checked, checkLevel, type CheckSettings } from "../../office/check/check.js";
import type { Puzzle } from "../../office/rules/puzzle.js";
import { guard } from "../limits.js";
import { signalOf } from "./stop-flag.js";

export interface CheckTask {
  readonly puzzle: Puzzle;
  readonly settings: Omit<CheckSettings, "signal" | "guard" | "onProgress">;
  readonly stop: Int32Array;
}

export default function checkTask({ puzzle, settings, stop }: CheckTask): Checked {
  return checkLevel(puzzle, { ...settings, signal: signalOf(stop), guard });
}
