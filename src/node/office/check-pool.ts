/** Checks levels on this thread and, if that proves slow, on more. The reports keep their order. */
import { availableParallelism } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import type { Tinypool } from "tinypool";
import { nextTurn } from "../../office/budget.js";
import { type Checked, checkLevelAsync } from "../../office/check/check.js";
import type { Criteria, Report } from "../../office/check/report.js";
import type { Puzzle } from "../../office/rules/puzzle.js";
import type { Progress } from "../../office/solution.js";
import { MEGABYTES_PER_WORKER, megabytesLeft, searchMegabytes } from "../memory.js";
import { packagePath } from "../package.js";
import type { CheckTask } from "./check-worker.js";
import { stopFlagOf } from "./stop-flag.js";

/** One level's turn. One that could not be read has no work, and is only delivered in its place. */
export interface Turn {
  readonly work?: { readonly puzzle: Puzzle; readonly criteria: Criteria };
  readonly onProgress?: (progress: Progress) => void;
  readonly deliver: (report?: Report) => void;
}

export interface PoolOptions {
  readonly jobs: number;
  /** Seconds for each level. */
  readonly timeLimit?: number;
  /** Megabytes for the whole process. */
  readonly memoryLimit?: number;
  readonly signal: AbortSignal;
}

type Checker = (work: NonNullable<Turn["work"]>, turn: Turn) => Promise<Checked>;

/** Threads take longer to start and warm up than most folders take to check. */
const ALONE_MILLISECONDS = 500;

export async function checkInTurn(turns: Iterator<Turn>, options: PoolOptions): Promise<void> {
  const { timeLimit, signal } = options;
  const left = megabytesLeft(options.memoryLimit);
  const affordable = Math.floor(left / (2 * MEGABYTES_PER_WORKER));
  const lanes = Math.max(1, Math.min(options.jobs, availableParallelism(), affordable));
  const share = lanes === 1 ? left : left / lanes - MEGABYTES_PER_WORKER;
  const budget = { timeLimit, memoryLimit: searchMegabytes(share) };
  const here =
    (memoryLimit: number): Checker =>
    ({ puzzle, criteria }, { onProgress }) =>
      checkLevelAsync(puzzle, { ...criteria, timeLimit, memoryLimit, signal, onProgress });

  const queue = new Queue(turns, signal, lanes > 1);
  const mine = queue.serve(here(budget.memoryLimit));
  if (lanes > 1) await Promise.race([mine, sleep(ALONE_MILLISECONDS, null, { ref: false })]);
  const workers = lanes > 1 && queue.hasMore() ? await startWorkers(lanes - 1) : undefined;
  try {
    const stop = stopFlagOf(signal);
    const there = Array.from({ length: workers ? lanes - 1 : 0 }, () =>
      queue.serve(({ puzzle, criteria }) => {
        const task: CheckTask = { puzzle, settings: { ...criteria, ...budget }, stop };
        return workers?.run(task) as Promise<Checked>;
      }),
    );
    await Promise.all([mine, ...there]);
  } finally {
    await workers?.destroy();
  }
  await queue.retry(here(searchMegabytes(left)));
}

async function startWorkers(threads: number): Promise<Tinypool> {
  const { Tinypool } = await import("tinypool");
  const filename = pathToFileURL(packagePath("dist/bin/office-check.js")).href;
  return new Tinypool({ filename, minThreads: threads, maxThreads: threads });
}

interface Slot {
  readonly turn: Turn;
  state: "running" | "retry" | "done";
  report?: Report;
}

/**
 * Hands turns to whichever lane is free, and delivers their reports in order. A level that runs out
 * of a lane's share of the memory is held back, to be tried again alone with all of it.
 */
class Queue {
  private readonly slots: Slot[] = [];
  private upcoming: IteratorResult<Turn, unknown> | undefined;

  constructor(
    private readonly turns: Iterator<Turn>,
    private readonly signal: AbortSignal,
    private readonly isShared: boolean,
  ) {}

  hasMore(): boolean {
    return this.peek() !== undefined;
  }

  async serve(check: Checker): Promise<void> {
    for (let turn = this.peek(); turn; turn = this.peek()) {
      this.upcoming = undefined;
      const slot: Slot = { turn, state: "running" };
      this.slots.push(slot);
      const checked = turn.work && (await check(turn.work, turn));
      slot.report = checked?.report;
      slot.state = checked?.outOfMemory && this.isShared ? "retry" : "done";
      this.deliver();
      await nextTurn();
    }
  }

  async retry(check: Checker): Promise<void> {
    for (let slot = this.slots.at(0); slot; slot = this.slots.at(0)) {
      const { turn } = slot;
      if (turn.work && !this.signal.aborted) slot.report = (await check(turn.work, turn)).report;
      slot.state = "done";
      this.deliver();
    }
  }

  private peek(): Turn | undefined {
    if (this.signal.aborted) return undefined;
    this.upcoming ??= this.turns.next();
    return this.upcoming.done ? undefined : this.upcoming.value;
  }

  private deliver(): void {
    for (let slot = this.slots.at(0); slot?.state === "done"; slot = this.slots.at(0)) {
      this.slots.shift();
      slot.turn.deliver(slot.report);
    }
  }
}
