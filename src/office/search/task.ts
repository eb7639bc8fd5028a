import { OutOfMemory } from "./stores/memory.js";
import type { Search, Status } from "./search.js";

/** Work that can pause. It yields how many units it has done since it last did. */
export type Task<Result = void> = Generator<number, Result, undefined>;

/** About how many units a task does between pauses. */
export const SLICE = 500;

/** How far a task has got. One that ran out of memory is `stopped`. */
export type Stage = "running" | "done" | "stopped";

/** A task as a search, which describes itself after each slice. */
export function searchFor<Result>(
  task: Task<unknown>,
  describe: (stage: Stage) => Result,
): Search<Result> {
  let stage: Stage = "running";
  return {
    advance(work) {
      try {
        for (let left = work; left > 0 && stage === "running";) {
          const slice = task.next();
          if (slice.done) stage = "done";
          else left -= slice.value;
        }
      } catch (error) {
        if (!(error instanceof OutOfMemory)) throw error;
        stage = "stopped";
      }
      return describe(stage);
    },
  };
}

export function statusOf(stage: Stage, found: boolean): Status {
  if (stage === "done") return found ? "optimal" : "hopeless";
  return stage === "running" ? "searching" : "unknown";
}

/** A task that is given a slice now and then, and may be finished later. */
export class Background<Result> {
  result?: Result;

  constructor(private readonly task: Task<Result>) {}

  /** Runs one slice, and returns its work. */
  step(): number {
    if (this.result !== undefined) return 0;
    const slice = this.task.next();
    if (!slice.done) return slice.value;
    this.result = slice.value;
    return 0;
  }

  *finish(): Task<Result> {
    return (this.result ??= yield* this.task);
  }
}

/** Runs a task to its end without a pause. */
export function finish<Result>(task: Task<Result>): Result {
  for (;;) {
    const slice = task.next();
    if (slice.done) return slice.value;
  }
}

export const GAVE_UP = Symbol("gave up");

/** Runs a task for about `work` units at the most. */
export function* within<Result>(work: number, task: Task<Result>): Task<Result | typeof GAVE_UP> {
  for (let left = work; left > 0;) {
    const slice = task.next();
    if (slice.done) return slice.value;
    left -= slice.value;
    yield slice.value;
  }
  return GAVE_UP;
}

/**
 * Runs two tasks until one ends, and says which. `share` is the second's work for each unit of the
 * first's, after a head start. If that is negative, the second waits.
 */
export function* inTurns(
  first: Task,
  second: Task,
  share: () => number,
  headStart = 0,
): Task<"first" | "second"> {
  for (let owed = headStart; ;) {
    const isSecond: boolean = owed > 0;
    const slice = (isSecond ? second : first).next();
    if (slice.done) return isSecond ? "second" : "first";
    owed += isSecond ? -slice.value : share() * slice.value;
    yield slice.value;
  }
}
