import type { Action } from "../rules/action.js";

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
