/** Runs searches for a command: within its limits, stopped by Ctrl-C, and with a progress line. */
import { allowOutput, guard, megabytesForSearch, reclaim, secondsLeft } from "../../node/limits.js";
import { optimiseSooner } from "../../node/v8-flags.js";
import { type Job, runSearchAsync } from "../../office/budget.js";
import type { Puzzle } from "../../office/rules/puzzle.js";
import type { Bounds } from "../../office/search/search.js";
import type { Progress, Solution } from "../../office/solution.js";
import { solverJob } from "../../office/solve.js";
import { EXIT } from "../exit.js";
import { note } from "../terminal.js";
import { describeBounds, ProgressLine } from "./progress-line.js";

const ECHO_MILLISECONDS = 500;

export class SearchRunner {
  private readonly signal = { aborted: false };
  private readonly progress = new ProgressLine("searching");
  private cause = "";

  /** The search may take a share of the time that is left. */
  async run<Result extends { status: string }>(job: Job<Result>, share = 1): Promise<Result> {
    // The caller may be inside `inTime`, where no listener for Ctrl-C may be added.
    await Promise.resolve();
    const interrupt = (): void => void (this.signal.aborted = true);
    process.on("SIGINT", interrupt);
    // This waits for the end of the first slice, and so costs a small map nothing.
    const tuning = setImmediate(optimiseSooner);
    try {
      const memoryLimit = megabytesForSearch();
      const { signal } = this;
      const result = await runSearchAsync(job, {
        timeLimit: secondsLeft() * share,
        memoryLimit,
        signal,
        guard,
      });
      const limit = result.status === "searching" ? "time" : "memory";
      this.cause = signal.aborted ? "interrupted" : `out of ${limit}`;
      return result;
    } finally {
      clearImmediate(tuning);
      const release = (): void => void process.off("SIGINT", interrupt);
      // Under npx one Ctrl-C arrives twice. Keep listening, or the second kills us before we print.
      if (this.signal.aborted) setTimeout(release, ECHO_MILLISECONDS).unref();
      else release();
      this.progress.clear();
      reclaim();
      allowOutput(this.signal.aborted);
    }
  }

  solve(puzzle: Puzzle, share?: number): Promise<Bounds> {
    return this.run(solverJob(puzzle, this.showBounds), share);
  }

  readonly showBounds = (bounds: Progress): void => {
    if (bounds.lowerBound !== Infinity)
      this.show(`${describeBounds(bounds)}, ${bounds.labels} labels`);
  };

  show(text: string): void {
    this.progress.show(text);
  }

  /** Says why the search ended without a proof and what is known, and sets the exit code. */
  reportStop(known: string): void {
    note(`getaway: ${this.cause} before a proof: ${known}`);
    process.exitCode = EXIT.outOfBudget;
  }

  reportBounds({ effort, lowerBound }: Pick<Solution, "effort" | "lowerBound">): void {
    const best = effort === null ? "no plan was found" : `the best plan found takes ${effort}`;
    this.reportStop(`${best}, and the proven lower bound is ${lowerBound}`);
  }
}
