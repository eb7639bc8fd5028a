/** The office's searches, as the page asks for them. This runs in a worker, which fetches all but the solver on demand. */
import { InputError } from "../../base/errors.js";
import { type Budget, nextTurn, runSearchAsync } from "../../levels/budget.js";
import type { Puzzle } from "../../levels/rules/puzzle.js";
import {
  createFrontierSearch,
  createSolver,
  type FrontierBounds,
} from "../../levels/search/solver.js";
import type { Bounds, Search, SearchOptions } from "../../levels/search/search.js";
import type { SoftlockBounds } from "../../levels/search/softlocks.js";
import type { Generated, Request } from "../../levels/generate/generate.js";
import type { Reason } from "../../levels/search/no-hope.js";
import type { Checked } from "./checking.js";

export type { Checked };

/** One search runs in each lane. A new one aborts the old, which resolves with the status `unknown`. */
type Lane = "plan" | "frontier" | "softlocks" | "hint" | "generator" | "survey";

type Report<Result> = (result: Result) => void;

const MEGABYTES_PER_SEARCH = 512;
/** These searches have no button of their own to stop them, so each has a time limit. */
const SECONDS: Partial<Record<Lane, number>> = { frontier: 30, softlocks: 10, hint: 5 };
/** How long the plan has the worker to itself before the search for softlocks joins it. */
const HEAD_START_MILLISECONDS = 500;
const REPORT_MILLISECONDS = 120;

/** The public methods, which are all that the page can call in a worker. */
export type OfficeEngine = Pick<LocalOfficeEngine, keyof LocalOfficeEngine>;

export class LocalOfficeEngine {
  private readonly running = new Map<Lane, AbortController>();
  private solving: Promise<unknown> = Promise.resolve();
  /** The latest search for a plan, until it ends by itself. */
  private unfinished?: Search<Bounds>;
  private hinted?: Puzzle;

  /** With `resuming`, the puzzle is the last one, and a search that `stop` ended goes on. */
  solve(puzzle: Puzzle, report: Report<Bounds>, resuming = false): Promise<Bounds> {
    if (!resuming) this.unfinished = undefined;
    const budget = this.enter("plan");
    const start = (options: SearchOptions): Search<Bounds> => {
      const search = (resuming && this.unfinished) || createSolver(puzzle, options);
      if (!budget.signal?.aborted) this.unfinished = search;
      return search;
    };
    const result = prove(start, budget, report).finally(() => {
      if (!budget.signal?.aborted) this.unfinished = undefined;
    });
    this.solving = result.catch(() => undefined);
    return result;
  }

  /** The verdict of `getaway check`. A `survey` is of a level that is not on show. */
  async check(puzzle: Puzzle, lane: "plan" | "survey" = "plan"): Promise<Checked> {
    const budget = this.enter(lane);
    const { check } = await import("./checking.js");
    await nextTurn();
    return check(puzzle, budget);
  }

  /** For a puzzle that `solve` found hopeless. */
  async explain(puzzle: Puzzle): Promise<Reason> {
    const budget = this.enter("plan");
    const { createNoHopeSearch } = await import("./checking.js");
    return (await prove((options) => createNoHopeSearch(puzzle, options), budget)).reason;
  }

  /** Waits for `solve` to finish first, since the plan is more urgent. */
  async frontier(puzzle: Puzzle, report: Report<FrontierBounds>): Promise<FrontierBounds> {
    const budget = this.enter("frontier");
    await this.solving;
    return prove((options) => createFrontierSearch(puzzle, options), budget, report);
  }

  async softlocks(puzzle: Puzzle, report: Report<SoftlockBounds>): Promise<SoftlockBounds> {
    const budget = this.enter("softlocks");
    const { createSoftlockSearch } = await import("./checking.js");
    const headStart = new Promise((resolve) => setTimeout(resolve, HEAD_START_MILLISECONDS));
    await Promise.race([this.solving, headStart]);
    const start = (options: SearchOptions): Search<SoftlockBounds> =>
      createSoftlockSearch(puzzle, { ...options, everywhere: true });
    return prove(start, budget, report);
  }

  /** The rest of a plan, after some actions. With no `start` it is the last one, and what was learnt of it is used. */
  async hint(done: readonly string[], start = this.hinted): Promise<Bounds> {
    if (!start) throw new Error("the first hint needs a level");
    this.hinted = start;
    const budget = this.enter("hint");
    const { hintAfter } = await import("./hinting.js");
    const job = hintAfter(start, done);
    const bounds = await prove((options) => job.start(options), budget);
    job.report?.(bounds);
    return bounds;
  }

  /** The text of a case. Undefined if a newer request has come. */
  async generate(request: Request): Promise<string | undefined> {
    const budget = this.enter("generator");
    const { createGenerator } = await import("../../levels/generate/generate.js");
    const start = (options: SearchOptions): Search<Generated> => createGenerator(request, options);
    const result = await runSearchAsync({ start }, budget);
    const { makeCase } = await import("../../levels/formats/case.js");
    if (result.status !== "failed")
      return result.map ? makeCase({ ...result, map: result.map }) : undefined;
    throw new InputError("gave-up", "found none that can be solved");
  }

  /** Ends every search of the level. */
  stop(): Promise<void> {
    for (const [lane, controller] of this.running)
      if (lane !== "generator" && lane !== "survey") controller.abort();
    return Promise.resolve();
  }

  private enter(lane: Lane): Budget {
    const controller = new AbortController();
    this.running.get(lane)?.abort();
    this.running.set(lane, controller);
    const { signal } = controller;
    return { signal, memoryLimit: MEGABYTES_PER_SEARCH, timeLimit: SECONDS[lane] };
  }
}

async function prove<Result extends Pick<Bounds, "status">>(
  start: (options: SearchOptions) => Search<Result>,
  budget: Budget,
  onProgress?: Report<Result>,
): Promise<Result> {
  // A drag sends edits faster than searches can start. Let a queued edit abort this one first.
  await nextTurn();
  let reportedAt = Date.now();
  const report = (result: Result): void => {
    if (result.status !== "searching" || Date.now() - reportedAt < REPORT_MILLISECONDS) return;
    reportedAt = Date.now();
    onProgress?.(result);
  };
  const result = await runSearchAsync({ start, report }, budget);
  return result.status === "searching" ? { ...result, status: "unknown" } : result;
}
