import {
  answerLines,
  type BatchAnswers,
  type BatchLine,
  type BatchSettings,
} from "../../office/batch.js";

export interface BatchTask {
  readonly lines: readonly BatchLine[];
  readonly settings: Omit<BatchSettings, "signal">;
  /** Shared with the main thread, which sets it to 1 to stop all searches. */
  readonly stop: Int32Array;
}

/** Every task brings a copy of the same settings. Keeping the first keeps what is cached on it. */
let kept: BatchSettings | undefined;

export default function answerTask({ lines, settings, stop }: BatchTask): Promise<BatchAnswers> {
  kept ??= {
    ...settings,
    signal: {
      get aborted() {
        return Atomics.load(stop, 0) === 1;
      },
    },
  };
  return answerLines(lines, kept);
}
