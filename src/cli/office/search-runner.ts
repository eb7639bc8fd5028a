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

const QUIET_MILLISECONDS = 500;
const REDRAW_MILLISECONDS = 100;
const ECHO_MILLISECONDS = 500;
const CLEAR_LINE = "\r\x1b[K";

/** The time limit covers all searches of one runner. */
export class SearchRunner {
  private readonly started = Date.now();
  private readonly signal = { aborted: false };
  private lastDrawn = 0;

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
      if (this.lastDrawn > 0) process.stderr.write(CLEAR_LINE);
    }
  }

  solve(puzzle: Puzzle): Promise<Bounds> {
    return this.run(solverJob(puzzle, this.showBounds));
  }

  readonly showBounds = ({ effort, lowerBound, labels }: Progress): void => {
    const bounds = effort === null ? `${lowerBound} or more` : `${lowerBound} to ${effort}`;
    if (lowerBound !== Infinity) this.show(`effort ${bounds}, ${labels} labels`);
  };

  /** Draws a progress line, once the search has proven slow, and only on a terminal. */
  show(text: string): void {
    const now = Date.now();
    const elapsed = now - this.started;
    if (elapsed < QUIET_MILLISECONDS || now - this.lastDrawn < REDRAW_MILLISECONDS) return;
    if (!process.stderr.isTTY || process.env.TERM === "dumb") return;
    this.lastDrawn = now;
    const line = `searching for ${(elapsed / 1000).toFixed(1)} s: ${text}`;
    process.stderr.write(CLEAR_LINE + line.slice(0, (process.stderr.columns || 80) - 1));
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
