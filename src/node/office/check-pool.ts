/** Checks levels on this thread and, if that proves slow, on more. The reports keep their order. */
import { setTimeout as sleep } from "node:timers/promises";
import { nextTurn } from "../../office/budget.js";
import { type Checked, checkLevelAsync } from "../../office/check/check.js";
import type { Criteria, Report } from "../../office/check/report.js";
import type { Puzzle } from "../../office/rules/puzzle.js";
import type { Progress } from "../../office/solution.js";
import { guard, reclaim } from "../limits.js";
import type { CheckTask } from "./check-worker.js";
import { stopFlagOf } from "./stop-flag.js";
import { shareOut, startWorkers } from "./threads.js";

/** One level's turn. One that could not be read has no work, and is only delivered in its place. */
export interface Turn {
  readonly work?: {
    readonly puzzle: Puzzle;
    readonly criteria: Criteria;
    /** The seconds that reading it has left. */
    readonly timeLimit: number;
  };
  readonly onProgress?: (progress: Progress) => void;
  readonly deliver: (report?: Report) => void;
}

export interface PoolOptions {
  readonly jobs: number;
  /** Megabytes for the whole process. */
  readonly memoryLimit?: number;
  readonly signal: AbortSignal;
}

type Checker = (work: NonNullable<Turn["work"]>, turn: Turn) => Promise<Checked>;

/** Threads take longer to start and warm up than most folders take to check. */
const ALONE_MILLISECONDS = 500;

export async function checkInTurn(turns: Iterator<Turn>, options: PoolOptions): Promise<void> {
  const { threads, whole, share } = shareOut(options.jobs, options.memoryLimit);
  const queue = new Queue(turns, options.signal, threads > 1);
  while (queue.hasMore()) {
    await playRound(queue, threads - 1, share);
    await queue.retry(checkerHere(whole, options.signal));
  }
}

function checkerHere(memoryLimit: number, signal: AbortSignal): Checker {
  return ({ puzzle, criteria, timeLimit }, { onProgress }) => {
    reclaim();
    return checkLevelAsync(puzzle, {
      ...criteria,
      timeLimit,
      memoryLimit,
      signal,
      guard,
      onProgress,
    });
  };
}

/** Checks levels until none is left, or the next to be delivered needs all the memory. */
async function playRound(queue: Queue, helpers: number, memoryLimit: number): Promise<void> {
  const signal = queue.startRound();
  const stop = stopFlagOf(signal);
  const mine = queue.serve(checkerHere(memoryLimit, signal));
  if (helpers > 0) await Promise.race([mine, sleep(ALONE_MILLISECONDS, null, { ref: false })]);
  if (helpers === 0 || signal.aborted || !queue.hasMore()) return mine;
  const workers = await startWorkers("office-check", helpers);
  const there: Checker = ({ puzzle, criteria, timeLimit }) => {
    const task: CheckTask = { puzzle, settings: { ...criteria, timeLimit, memoryLimit }, stop };
    return workers.run(task) as Promise<Checked>;
  };
  try {
    await Promise.all([mine, ...Array.from({ length: helpers }, () => queue.serve(there))]);
  } finally {
    await workers.destroy();
  }
}

interface Slot {
  readonly turn: Turn;
  state: "waiting" | "running" | "retry" | "done";
  report?: Report;
}

/**
 * Hands turns to whichever lane is free, and delivers their reports in order. A level that runs out
 * of a lane's share of the memory is tried again alone with all of it, as soon as it is the next to
 * be delivered. That ends the round, and the levels that were under way start again in the next.
 */
class Queue {
  private readonly slots: Slot[] = [];
  private round = new AbortController();

  constructor(
    private readonly turns: Iterator<Turn>,
    private readonly signal: AbortSignal,
    private readonly isShared: boolean,
  ) {
    signal.addEventListener("abort", () => this.round.abort());
  }

  hasMore(): boolean {
    return this.peek() !== undefined;
  }

  startRound(): AbortSignal {
    this.round = new AbortController();
    return this.round.signal;
  }

  async serve(check: Checker): Promise<void> {
    const { signal } = this.round;
    for (let slot; !signal.aborted && (slot = this.peek());) {
      const { turn } = slot;
      slot.state = "running";
      const checked = turn.work && (await check(turn.work, turn));
      slot.report = checked?.report;
      if (signal.aborted && !this.signal.aborted) slot.state = "waiting";
      else slot.state = checked?.outOfMemory && this.isShared ? "retry" : "done";
      this.deliver();
      await nextTurn();
    }
  }

  async retry(check: Checker): Promise<void> {
    for (let slot = this.slots.at(0); slot?.state === "retry"; slot = this.slots.at(0)) {
      const { turn } = slot;
      if (turn.work && !this.signal.aborted) slot.report = (await check(turn.work, turn)).report;
      slot.state = "done";
      this.deliver();
    }
  }

  private peek(): Slot | undefined {
    if (this.signal.aborted) return undefined;
    const waiting = this.slots.find(({ state }) => state === "waiting");
    if (waiting) return waiting;
    const next = this.turns.next();
    if (next.done) return undefined;
    this.slots.push({ turn: next.value, state: "waiting" });
    return this.slots.at(-1);
  }

  private deliver(): void {
    for (let slot = this.slots.at(0); slot?.state === "done"; slot = this.slots.at(0)) {
      this.slots.shift();
      slot.turn.deliver(slot.report);
    }
    if (this.slots.at(0)?.state === "retry") this.round.abort();
  }
}
