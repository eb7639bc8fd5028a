/** One run of `getaway check`. */
import { InputError, OverBudget } from "../../../base/errors.js";
import { printable } from "../../../base/text.js";
import { secondsLeft } from "../../../node/limits.js";
import { BaselineFile } from "../../../node/office/baseline-file.js";
import { filesToCheck, levelsOf, type NamedLevel } from "../../../node/office/check-levels.js";
import { checkInTurn, type Turn } from "../../../node/office/check-pool.js";
import { optimiseSooner } from "../../../node/v8-flags.js";
import type { Demands } from "../../../office/check/findings.js";
import { type Report, unreadReport } from "../../../office/check/report.js";
import { EXIT } from "../../exit.js";
import { note, unreadWrites } from "../../terminal.js";
import { checkOneStandardInput, type SharedOptions } from "../input.js";
import { describeBounds, ProgressLine } from "../progress-line.js";
import { Games } from "./games.js";
import { CheckLog, type Result } from "./log.js";

export interface CheckFlags extends SharedOptions, Demands {
  readonly baseline?: string;
  readonly update?: boolean;
  readonly forbid?: readonly string[];
  readonly jobs?: number;
}

export async function runCheck(given: readonly string[], flags: CheckFlags): Promise<void> {
  optimiseSooner();
  const { rules, baseline: baselinePath, update = false } = flags;
  const paths = given.length > 0 ? given : ["."];
  if (update && baselinePath === undefined) {
    throw new InputError("usage", "--update goes only with --baseline FILE");
  }
  checkOneStandardInput(...paths, rules);
  const games = new Games(flags);
  const baseline = baselinePath === undefined ? undefined : new BaselineFile(baselinePath, update);
  const files = filesToCheck(
    paths,
    [rules, baselinePath].filter((path) => path !== undefined),
    { rulesIn: games.rulesIn, doubtsText: given.length === 0 },
  );
  // Faulty rules, or a misspelt action, end the run before any level is checked.
  for (const file of files) games.of(file);

  const interruption = new AbortController();
  process.on("SIGINT", () => interruption.abort());
  const { signal } = interruption;
  const run = new CheckRun(flags, games, files, baseline);
  await checkInTurn(run.turns(levelsOf(files, flags, (path) => games.of(path))), {
    ...flags,
    jobs: flags.jobs ?? 1,
    signal,
  });

  const isCutShort = signal.aborted || run.isCutShort;
  // A level that was not met may still be there, unless every level was checked.
  const gone = baseline?.gone(flags.level === undefined && !isCutShort ? paths : []) ?? [];
  if (update) baseline?.update(gone);
  run.log.finish();
  for (const text of isCutShort ? [] : games.notes()) note(`getaway: ${text}`);
  for (const name of update ? [] : gone) {
    note(`getaway: ${printable(name)} is in the baseline but is gone; --update drops it`);
  }
  if (signal.aborted) note("getaway: interrupted; any later levels were not checked");
  process.exitCode = run.log.exitCode || (isCutShort ? EXIT.outOfBudget : EXIT.ok);
}

/** Makes each level a turn for the pool, and logs its result. */
class CheckRun {
  readonly log: CheckLog;
  /** Whether levels were left out because the check has failed and nobody reads the log. */
  isCutShort = false;
  private readonly progress = new ProgressLine("checking");

  constructor(
    private readonly flags: CheckFlags,
    private readonly games: Games,
    private readonly files: readonly string[],
    private readonly baseline: BaselineFile | undefined,
  ) {
    this.log = new CheckLog(flags.json ?? false);
  }

  *turns(levels: Iterable<NamedLevel>): Generator<Turn> {
    for (const level of levels) {
      this.isCutShort = unreadWrites() > 0 && this.log.hasFailure && !this.flags.update;
      if (this.isCutShort) return;
      yield this.turnOf(level);
    }
  }

  private turnOf(level: NamedLevel): Turn {
    const { softlocks, require, update } = this.flags;
    try {
      const { map, chance, notes } = level.read();
      const baseline = update ? "update" : this.baseline?.effortOf(level);
      const place = `file ${this.files.indexOf(level.path) + 1} of ${this.files.length}`;
      return {
        work: {
          puzzle: { map, chance, actions: this.games.of(level.path).actions },
          criteria: { softlocks, require, baseline },
          timeLimit: secondsLeft(),
        },
        onProgress: (bounds) =>
          this.progress.show(`${place}, ${describeBounds(bounds)}, ${printable(level.name)}`),
        deliver: (report) => this.deliver(level, report as Report, notes),
      };
    } catch (error) {
      if (error instanceof OverBudget) {
        return { deliver: () => this.deliver(level, unreadReport(error.message, this.flags), []) };
      }
      if (!(error instanceof InputError)) throw error;
      const fault = { status: "invalid", error: error.message } as const;
      const result = { version: 1, ...fault, ok: false, outcome: "invalid" } as const;
      return { deliver: () => this.deliver(level, result, []) };
    }
  }

  private deliver(level: NamedLevel, result: Result, notes: readonly string[]): void {
    this.progress.clear();
    for (const text of notes) note(`getaway: ${printable(level.name)}: ${text}`);
    this.baseline?.record(level, result.status === "invalid" ? undefined : result);
    this.log.add(level.name, result);
  }
}
