/** Runs a resumable search until it ends or its budget does. */
import type { Search, SearchOptions } from "./search/search.js";

export interface Budget {
  /** Seconds. The default is no limit. */
  readonly timeLimit?: number;
  /** Megabytes that the search may hold. */
  readonly memoryLimit?: number;
  /** An `AbortSignal`. Like the limits, it ends the search with what is known so far. */
  readonly signal?: { readonly aborted: boolean };
}

/** How to start a search, and a callback for its progress. */
export interface Job<Result> {
  readonly start: (options: SearchOptions) => Search<Result>;
  readonly report?: (result: Result) => void;
}

interface Outcome {
  readonly status: string;
}

const WORK_PER_STEP = 4000;
const SLICE_MILLISECONDS = 25;

/** The result's status is still `searching` if the time ran out or the signal came. */
export function runSearch<Result extends Outcome>(job: Job<Result>, budget: Budget): Result {
  const run = slices(job, budget);
  for (;;) {
    const { done, value } = run.next();
    if (done) return value;
  }
}

/** As `runSearch`, but timers, signals and other events get their turn between slices. */
export async function runSearchAsync<Result extends Outcome>(
  job: Job<Result>,
  budget: Budget,
): Promise<Result> {
  const run = slices(job, budget);
  for (;;) {
    const { done, value } = run.next();
    if (done) return value;
    await nextTurn();
  }
}

/** Yields to the event loop. Browsers lack `setImmediate`, and get the slower `setTimeout`. */
export function nextTurn(): Promise<void> {
  const soon = typeof setImmediate === "function" ? setImmediate : setTimeout;
  return new Promise((resolve) => soon(() => resolve()));
}

export function searchOptionsOf({ memoryLimit }: Budget): SearchOptions {
  return memoryLimit === undefined ? {} : { memoryBytes: memoryLimit * 2 ** 20 };
}

function* slices<Result extends Outcome>(
  { start, report }: Job<Result>,
  { timeLimit, memoryLimit, signal }: Budget,
): Generator<undefined, Result> {
  let sliceStart = Date.now();
  const deadline = sliceStart + (timeLimit ?? Infinity) * 1000;
  const search = start(searchOptionsOf({ memoryLimit }));
  let result = search.advance(0);
  while (result.status === "searching" && !signal?.aborted) {
    const now = Date.now();
    if (now >= deadline) break;
    if (now - sliceStart < SLICE_MILLISECONDS) {
      result = search.advance(WORK_PER_STEP);
    } else {
      report?.(result);
      yield;
      sliceStart = Date.now();
    }
  }
  report?.(result);
  return result;
}
