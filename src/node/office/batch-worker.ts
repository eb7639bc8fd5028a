import {
  answerLines,
  type BatchAnswers,
  type BatchLine,
  type BatchSettings,
} from "../../office/batch.js";
import { guard } from "../limits.js";
import { signalOf } from "./stop-flag.js";

export interface BatchTask {
  readonly lines: readonly BatchLine[];
  readonly settings: Omit<BatchSettings, "signal" | "guard">;
  /** Shared with the main thread, which sets it to 1 to stop all searches. */
  readonly stop: Int32Array;
}

/** Every task brings a copy of the same settings. Keeping the first keeps what is cached on it. */
let kept: BatchSettings | undefined;

export default function answerTask({ lines, settings, stop }: BatchTask): Promise<BatchAnswers> {
  kept ??= { ...settings, signal: signalOf(stop), guard };
  return answerLines(lines, kept);
}
