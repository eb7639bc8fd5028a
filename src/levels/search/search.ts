import type { Action } from "../rules/action.js";
import type { Work } from "./work.js";
import { OutOfMemory } from "./stores/memory.js";

/** `optimal` and `hopeless` are proven. `unknown` means that the budget ran out for good. */
export type Status = "searching" | "optimal" | "hopeless" | "unknown";

/** What is known so far. */
export interface Bounds {
  readonly status: Status;
  /** The cheapest plan found that is legal and meets the least chance. */
  readonly plan: readonly Action[] | null;
  /** No such plan has less effort than this. Infinity when hopeless. */
  readonly lowerBound: number;
  /** How many labels have been made: a measure of work that does not depend on the machine. */
  readonly labels: number;
}

/** A search that runs in slices, so that its caller can stop it, time it or draw between them. */
export interface Search<Result> {
  /** Does about `work` units, each roughly a microsecond, unless the search has ended. */
  advance(work: number): Result;
}

export interface SearchOptions {
  /** The most bytes that the search's stores may hold. The default is 2 GB. */
  readonly memoryBytes?: number;
}

/** How far some work has got. It is `stopped` if it ran out of memory. */
export type Stage = "running" | "done" | "stopped";

/** Work as a search, which describes itself after each slice. */
export function searchFor<Result>(
  work: Work<unknown>,
  describe: (stage: Stage) => Result,
): Search<Result> {
  let stage: Stage = "running";
  return {
    advance(units) {
      try {
        for (let left = units; left > 0 && stage === "running";) {
          const slice = work.next();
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
