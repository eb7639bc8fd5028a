/** What the threads of `mapInOrder` can do. */
import { Tinypool } from "tinypool";
import {
  answerLine,
  type BatchAnswer,
  type BatchLine,
  type BatchSettings,
} from "../../levels/batch.js";
import type { Budget } from "../../levels/budget.js";
import { checkLevel, type CheckSettings } from "../../levels/check/check.js";
import type { Report } from "../../levels/check/report.js";
import type { Puzzle } from "../../levels/rules/puzzle.js";

export interface WorkerData {
  readonly shared: unknown;
  /** The main thread sets it to 1 to stop all searches. */
  readonly stop: Int32Array;
  readonly memoryLimit: number;
}

const { shared, stop, memoryLimit } = Tinypool.workerData as WorkerData;

const budget: Budget = {
  memoryLimit,
  signal: {
    get aborted() {
      return Atomics.load(stop, 0) === 1;
    },
  },
};

export function answer(line: BatchLine): Promise<BatchAnswer> {
  return answerLine(line, { ...(shared as BatchSettings), ...budget });
}

export function check(level?: { puzzle: Puzzle; settings: CheckSettings }): Report | undefined {
  return level && checkLevel(level.puzzle, { ...level.settings, ...budget });
}
