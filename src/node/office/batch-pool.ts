/** Answers the lines of a batch on this thread, or on several that share the memory. */
import type { Tinypool } from "tinypool";
import {
  answerLine,
  answerLines,
  type BatchAnswer,
  type BatchAnswers,
  type BatchLine,
  type BatchSettings,
} from "../../office/batch.js";
import { nextTurn } from "../../office/budget.js";
import { guard, reclaim } from "../limits.js";
import type { BatchTask } from "./batch-worker.js";
import { stopFlagOf } from "./stop-flag.js";
import { shareOut, startWorkers } from "./threads.js";

export interface BatchOptions extends BatchSettings {
  readonly jobs: number;
  /** Megabytes for the whole process. */
  readonly memoryLimit?: number;
  readonly signal: AbortSignal;
}

/** Quicker cases leave too little garbage to look for. */
const SLOW_MILLISECONDS = 50;

export class BatchPool {
  /** How many groups of lines may be under way or waiting for their turn to be written. */
  readonly window: number;
  private readonly threads: number;
  private readonly alone: BatchSettings;
  private readonly shared: Omit<BatchTask, "lines">;
  private workers?: Promise<Tinypool>;
  private retrying?: Promise<unknown>;
  private isClosed = false;

  constructor({ jobs, signal, memoryLimit, ...rest }: BatchOptions) {
    const { threads, whole, share } = shareOut(jobs, memoryLimit);
    this.threads = threads;
    this.window = threads === 1 ? 1 : 8 * threads;
    this.alone = { ...rest, signal, guard, memoryLimit: whole };
    this.shared = { settings: { ...rest, memoryLimit: share }, stop: stopFlagOf(signal) };
  }

  async answer(lines: readonly BatchLine[]): Promise<BatchAnswers> {
    if (this.threads === 1) {
      await nextTurn();
      const answers = await answerLines(lines, this.alone);
      if (answers.milliseconds > SLOW_MILLISECONDS) reclaim();
      return answers;
    }
    while (this.retrying) await this.retrying;
    if (this.isClosed) throw new Error("the batch has ended");
    const workers = (this.workers ??= startWorkers("office-batch", this.threads));
    try {
      const pool = await workers;
      if (workers === this.workers)
        return (await pool.run({ ...this.shared, lines })) as BatchAnswers;
    } catch (error) {
      if (workers === this.workers) throw error;
    }
    // A retry has stopped the threads.
    return this.answer(lines);
  }

  /**
   * For a line that ran out of a thread's share of the memory. The threads are stopped while it gets
   * all that one job would have, and then they start their lines again.
   */
  async retry(line: BatchLine, soFar: BatchAnswer): Promise<BatchAnswer> {
    if (this.threads === 1 || this.alone.signal?.aborted) return soFar;
    const answer = this.stopWorkers().then(() => answerLine(line, this.alone));
    this.retrying = answer;
    try {
      return await answer;
    } finally {
      this.retrying = undefined;
      reclaim();
    }
  }

  close(): Promise<void> {
    this.isClosed = true;
    return this.stopWorkers();
  }

  private async stopWorkers(): Promise<void> {
    const { workers } = this;
    this.workers = undefined;
    await (await workers)?.destroy();
  }
}
