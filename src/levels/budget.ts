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

const MOST_WORK_PER_STEP = 4000;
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

function* slices<Result extends Outcome>(
  { start, report }: Job<Result>,
  { timeLimit = Infinity, memoryLimit, signal }: Budget,
): Generator<undefined, Result> {
  const deadline = Date.now() + timeLimit * 1000;
  const search = start(memoryLimit === undefined ? {} : { memoryBytes: memoryLimit * 2 ** 20 });
  let result = search.advance(0);
  const goesOn = (until: number): boolean =>
    result.status === "searching" && !signal?.aborted && Date.now() < until;
  while (goesOn(deadline)) {
    const end = Math.min(deadline, Date.now() + SLICE_MILLISECONDS);
    // Under very wide rules a unit of work takes long, so each slice starts with a small step.
    for (let work = 250; goesOn(end); work = Math.min(2 * work, MOST_WORK_PER_STEP))
      result = search.advance(work);
    if (!goesOn(deadline)) break;
    report?.(result);
    yield;
  }
  report?.(result);
  return result;
}
