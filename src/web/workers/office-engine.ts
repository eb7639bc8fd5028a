/** The office's searches, as the page asks for them. This runs in a worker. */
import { InputError } from "../../base/errors.js";
import { type Budget, nextTurn, runSearchAsync } from "../../office/budget.js";
import type { Puzzle } from "../../office/rules/puzzle.js";
import { createFrontierSearch, type FrontierBounds } from "../../office/search/frontier.js";
import type { Bounds, Search, SearchOptions } from "../../office/search/search.js";
import { createSolver } from "../../office/search/solver.js";
import {
  createGenerator,
  type Generated,
  type Request,
} from "../../office/tools/generate/generate.js";
import { createNoHopeSearch, type Reason } from "../../office/tools/no-hope.js";

/** One search runs in each lane. A new one aborts the old, which resolves with the status `unknown`. */
type Lane = "plan" | "frontier" | "generator";

const MEGABYTES_PER_SEARCH = 512;
/** The frontier is searched without the user asking, so it has a time limit. */
const FRONTIER_SECONDS = 30;
const REPORT_MILLISECONDS = 120;

/** The public methods, which are all that the page can call in a worker. */
export type OfficeEngine = Pick<LocalOfficeEngine, keyof LocalOfficeEngine>;

export class LocalOfficeEngine {
  private readonly running = new Map<Lane, AbortController>();
  private solving: Promise<unknown> = Promise.resolve();

  solve(puzzle: Puzzle, report: (bounds: Bounds) => void): Promise<Bounds> {
    const result = prove((options) => createSolver(puzzle, options), this.enter("plan"), report);
    this.solving = result.catch(() => undefined);
    return result;
  }

  /** For a puzzle that `solve` found hopeless. */
  async explain(puzzle: Puzzle): Promise<Reason> {
    const budget = this.enter("plan");
    return (await prove((options) => createNoHopeSearch(puzzle, options), budget)).reason;
  }

  /** Waits for `solve` to finish first, since the plan is more urgent. */
  async frontier(
    puzzle: Puzzle,
    report: (bounds: FrontierBounds) => void,
  ): Promise<FrontierBounds> {
    const budget = { ...this.enter("frontier"), timeLimit: FRONTIER_SECONDS };
    await this.solving;
    return prove((options) => createFrontierSearch(puzzle, options), budget, report);
  }

  async generate(request: Request): Promise<Generated> {
    const start = (options: SearchOptions): Search<Generated> => createGenerator(request, options);
    const result = await runSearchAsync({ start }, this.enter("generator"));
    if (result.status !== "failed") return result;
    throw new InputError("gave-up", "found none that these rules can solve");
  }

  stop(): Promise<void> {
    for (const controller of this.running.values()) controller.abort();
    return Promise.resolve();
  }

  private enter(lane: Lane): Budget {
    const controller = new AbortController();
    this.running.get(lane)?.abort();
    this.running.set(lane, controller);
    return { signal: controller.signal, memoryLimit: MEGABYTES_PER_SEARCH };
  }
}

async function prove<Result extends Pick<Bounds, "status">>(
  start: (options: SearchOptions) => Search<Result>,
  budget: Budget,
  onProgress?: (result: Result) => void,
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
