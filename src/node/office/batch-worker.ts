import {
  answerLines,
  type BatchAnswers,
  type BatchLine,
  type BatchSettings,
} from "../../office/batch.js";
import { signalOf } from "./stop-flag.js";

export interface BatchTask {
  readonly lines: readonly BatchLine[];
  readonly settings: Omit<BatchSettings, "signal">;
  /** Shared with the main thread, which sets it to 1 to stop all searches. */
  readonly stop: Int32Array;
}

/** Every task brings a copy of the same settings. Keeping the first keeps what is cached on it. */
let kept: BatchSettings | undefined;

export default function answerTask({ lines, settings, stop }: BatchTask): Promise<BatchAnswers> {
  kept ??= { ...settings, signal: signalOf(stop) };
  return answerLines(lines, kept);
}
