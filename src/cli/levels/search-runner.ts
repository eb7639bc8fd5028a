/** Runs searches for a command: within its limits, stopped by Ctrl-C, and with a progress line. */
import { type Limits, megabytesLeft, searchMegabytes, secondsLeft } from "../../system/limits.js";
import { type Job, runSearchAsync } from "../../levels/budget.js";
import type { Puzzle } from "../../levels/rules/puzzle.js";
import type { Bounds } from "../../levels/search/search.js";
import type { Progress, Solution } from "../../levels/solution.js";
import { solverJob } from "../../levels/solver-jobs.js";
import { EXIT } from "../exit.js";
import { note } from "../terminal.js";
import { describeBounds, ProgressLine } from "./progress-line.js";

const ECHO_MILLISECONDS = 500;

export class SearchRunner {
  private readonly signal = { aborted: false };
  private readonly progress = new ProgressLine("searching");
  private cause = "";
  private megabytes?: number;

  constructor(private readonly limits: Limits) {}

  /** The search may take a share of the time that is left. */
  async run<Result extends { status: string }>(job: Job<Result>, share = 1): Promise<Result> {
    const { signal } = this;
    const interrupt = (): void => void (signal.aborted = true);
    process.on("SIGINT", interrupt);
    try {
      const memoryLimit = (this.megabytes ??= searchMegabytes(
        megabytesLeft(this.limits.memoryLimit),
      ));
      const result = await runSearchAsync(job, {
        timeLimit: secondsLeft() * share,
        memoryLimit,
        signal,
      });
      const limit = result.status === "searching" ? "time" : "memory";
      this.cause = signal.aborted ? "interrupted" : `out of ${limit}`;
      return result;
    } finally {
      const release = (): void => void process.off("SIGINT", interrupt);
      // Under npx one Ctrl-C arrives twice. Keep listening, or the second kills us before we print.
      if (this.signal.aborted) setTimeout(release, ECHO_MILLISECONDS).unref();
      else release();
      this.progress.clear();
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
