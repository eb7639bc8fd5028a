/** Runs all the searches that the check of one level needs. */
import { checkRequired, searchable, without } from "../midgame.js";
import type { Action } from "../rules/action.js";
import type { Puzzle } from "../rules/puzzle.js";
import type { Bounds, Search, SearchOptions, Status } from "../search/search.js";
import { createSoftlockSearch } from "../search/softlocks.js";
import { createSolver } from "../search/solver.js";
import { createNoHopeSearch, type NoHope, type Reason } from "../tools/no-hope.js";

/** What a level must have besides a plan. */
export interface Demands {
  /** No softlock. */
  readonly softlocks?: boolean;
  /** No plan without any one of these actions. */
  readonly require?: readonly string[];
}

/** A search's plan so far. The status is `searching` if its time ran out, `unknown` if its memory did. */
export interface Found {
  readonly status: Status;
  readonly plan: readonly Action[] | null;
}

export interface Findings {
  readonly status: "searching" | "done";
  readonly best: Bounds;
  /** Only for a hopeless level. */
  readonly reason?: Reason;
  /** Whether any of the searches has run out of memory. */
  readonly outOfMemory: boolean;
  readonly softlock?: Found;
  /** A plan without each required action, in their order. */
  readonly shortcuts: readonly Found[];
}

/** A search that keeps its last result, and lets go of its memory when it ends or is stopped. */
class Part<Result extends Pick<Found, "status">> {
  result: Result;
  private search?: Search<Result>;

  constructor(search: Search<Result>) {
    this.search = search;
    this.result = search.advance(0);
  }

  get isRunning(): boolean {
    return this.search !== undefined;
  }

  advance(work: number): void {
    this.result = this.search?.advance(work) ?? this.result;
    if (this.result.status !== "searching") this.stop();
  }

  stop(): void {
    this.search = undefined;
  }
}

/**
 * The searches take turns and share the memory equally. So under a time limit a long proof of the
 * least effort cannot keep a softlock or a shortcut from being found.
 */
export function createCheck(
  level: Puzzle,
  { softlocks = false, require = [] }: Demands,
  { memoryBytes }: SearchOptions = {},
): Search<Findings> {
  checkRequired(level, require);
  const puzzle = searchable(level);
  const count = 1 + Number(softlocks) + require.length;
  const share = memoryBytes === undefined ? {} : { memoryBytes: Math.floor(memoryBytes / count) };
  const shortcuts = require.map(
    (name) =>
      new Part(createSolver({ ...puzzle, actions: without(puzzle.actions, [name]) }, share)),
  );
  const best = new Part(createSolver(puzzle, share));
  const softlock = softlocks ? new Part(createSoftlockSearch(puzzle, share)) : undefined;
  let why: Part<NoHope> | undefined;
  return {
    advance(work) {
      for (const part of [best, softlock, why, ...shortcuts]) part?.advance(work);
      const isHopeless = best.result.status === "hopeless";
      // Any plan is a shortcut, least or not, and a level with no plan has none.
      for (const part of shortcuts) if (isHopeless || part.result.plan) part.stop();
      if (isHopeless) why ??= new Part(createNoHopeSearch(puzzle, share));
      const parts = [best, softlock, why, ...shortcuts].filter((part) => part !== undefined);
      return {
        status: parts.some((part) => part.isRunning) ? "searching" : "done",
        best: best.result,
        reason: why?.result.reason,
        outOfMemory: parts.some(({ result }) => result.status === "unknown"),
        softlock: softlock?.result,
        shortcuts: shortcuts.map((part) => (isHopeless ? best : part).result),
      };
    },
  };
}
