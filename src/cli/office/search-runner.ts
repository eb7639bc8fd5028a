/** Runs searches for a command: within its limits, stopped by Ctrl-C, and with a progress line. */
import { megabytesLeft, searchMegabytes } from "../../node/memory.js";
import { type Job, runSearchAsync } from "../../office/budget.js";
import type { Puzzle } from "../../office/rules/puzzle.js";
import type { Bounds } from "../../office/search/search.js";
import type { Progress, Solution } from "../../office/solution.js";
import { solverJob } from "../../office/solve.js";
import { EXIT } from "../exit.js";
import { note } from "../terminal.js";
import type { SharedOptions } from "./input.js";
import { describeBounds, ProgressLine } from "./progress-line.js";

const ECHO_MILLISECONDS = 500;

/** The time limit covers all searches of one runner. */
export class SearchRunner {
  private readonly started = Date.now();
  private readonly signal = { aborted: false };
  private readonly progress = new ProgressLine("searching");

  constructor(private readonly limits: Pick<SharedOptions, "timeLimit" | "memoryLimit">) {}

  async run<Result extends { status: string }>(job: Job<Result>): Promise<Result> {
    const interrupt = (): void => void (this.signal.aborted = true);
    process.on("SIGINT", interrupt);
    try {
      return await runSearchAsync(job, {
        timeLimit: this.secondsLeft(),
        memoryLimit: searchMegabytes(megabytesLeft(this.limits.memoryLimit)),
        signal: this.signal,
      });
    } finally {
      const release = (): void => void process.off("SIGINT", interrupt);
      // Under npx one Ctrl-C arrives twice. Keep listening, or the second kills us before we print.
      if (this.signal.aborted) setTimeout(release, ECHO_MILLISECONDS).unref();
      else release();
      this.progress.clear();
    }
  }

  solve(puzzle: Puzzle): Promise<Bounds> {
    return this.run(solverJob(puzzle, this.showBounds));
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
    const cause = this.signal.aborted
      ? "interrupted"
      : `out of ${this.secondsLeft() === 0 ? "time" : "memory"}`;
    note(`getaway: ${cause} before a proof: ${known}`);
    process.exitCode = EXIT.outOfBudget;
  }

  reportBounds({ effort, lowerBound }: Pick<Solution, "effort" | "lowerBound">): void {
    const best = effort === null ? "no plan was found" : `the best plan found takes ${effort}`;
    this.reportStop(`${best}, and the proven lower bound is ${lowerBound}`);
  }

  private secondsLeft(): number {
    return Math.max(0, (this.limits.timeLimit ?? Infinity) - (Date.now() - this.started) / 1000);
  }
}
