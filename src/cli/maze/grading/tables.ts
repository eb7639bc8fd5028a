/** The tables that `grade` and `report` print and save. */
import { existsSync, statSync } from "node:fs";
import { availableParallelism } from "node:os";
import { resolve } from "node:path";
import { type Command, InvalidArgumentError } from "commander";
import { InputError } from "../../../base/errors.js";
import { BUNDLED_AGENTS } from "../../../maze/agent/bundled.js";
import type { GradeRecord } from "../../../maze/formats/grades.js";
import {
  type Baseline,
  describeBaselines,
  isGradebook,
  makeGradebook,
  pointsFor,
  rowsOf,
} from "../../../maze/judging/gradebook.js";
import { isLeaderboardCsv, makeCsv, makeLeaderboard } from "../../../maze/judging/leaderboard.js";
import type { Run } from "../../../maze/judging/run.js";
import { escapesOf } from "../../../node/classroom/references.js";
import { checkReplaceable } from "../../../node/files/overwrite.js";
import { writeText } from "../../../node/files/write.js";
import { note, print, write } from "../../terminal.js";
import { Progress } from "../output/progress.js";

/** A bundled agent or a number of escapes, and its points. */
type WantedBaseline = readonly [string, number];

const DEFAULT_BASELINES: readonly WantedBaseline[] = [
  ["sample_escape2", 50],
  ["escape2 --plain", 80],
  ["escape2", 100],
];

export interface TableOptions {
  readonly json?: boolean;
  readonly csv?: string | true;
  readonly gradebook?: string;
  readonly baseline?: readonly WantedBaseline[];
  readonly jobs?: number;
}

export function withTableOptions(command: Command): Command {
  const defaults = DEFAULT_BASELINES.map((pair) => pair.join("=")).join(", ");
  return command
    .option("--csv [FILE]", "also save the ranking as CSV; without FILE, print CSV instead")
    .option("--gradebook <FILE>", "save each student's id and points as CSV, for Excel")
    .option(
      "--baseline <WHO=POINTS>",
      `the points for matching a bundled agent, or for a number of escapes; may be repeated (default: ${defaults})`,
      parseBaseline,
    );
}

function parseBaseline(text: string, earlier: readonly WantedBaseline[] = []): WantedBaseline[] {
  const [, who = "", points] = /^(.*)=(\d{1,6}(?:\.\d+)?)$/.exec(text) ?? [];
  if (/^\d{1,10}$/.test(who) || Object.hasOwn(BUNDLED_AGENTS, who))
    return [...earlier, [who, Number(points)]];
  const names = Object.keys(BUNDLED_AGENTS).join(", ");
  throw new InvalidArgumentError(
    `Expected WHO=POINTS, such as 150=60. WHO is a number or one of ${names}.`,
  );
}

export class Tables {
  private readonly csvFile: string | undefined;
  private baselines: Baseline[] | undefined;

  /** Checks, before a long run, that each file can be written and holds at most an older table. */
  constructor(private readonly options: TableOptions) {
    const { json, csv, gradebook, baseline } = options;
    this.csvFile = csv === true || csv === "-" ? undefined : csv;
    if (json && csv && this.csvFile === undefined) usage("with --json, --csv needs a file name");
    if (gradebook === "-") usage("--gradebook needs a file name");
    if (baseline && gradebook === undefined) usage("--baseline needs --gradebook");
    if (new Set(this.files.map((path) => resolve(path))).size < this.files.length) {
      usage("--csv and --gradebook need different files");
    }
    if (this.csvFile !== undefined)
      checkReplaceable(this.csvFile, "a leaderboard", isLeaderboardCsv);
    if (gradebook !== undefined) checkReplaceable(gradebook, "a gradebook", isGradebook);
  }

  get files(): string[] {
    return [this.csvFile, this.options.gradebook].filter((path) => path !== undefined);
  }

  /** Plays the baselines on the run's mazes, if there is a gradebook to need them. */
  async measureBaselines(run: Run): Promise<void> {
    const { gradebook, baseline = DEFAULT_BASELINES, jobs = availableParallelism() } = this.options;
    if (gradebook === undefined) return;
    const baselines: Baseline[] = [];
    for (const [agent, points] of baseline) {
      if (/^\d/.test(agent)) {
        baselines.push({ escaped: Number(agent), points });
        continue;
      }
      const progress = new Progress(`Baseline ${agent}`, run.mazes);
      const escaped = await escapesOf(agent, run, jobs, () => progress.advance()).finally(() =>
        progress.stop(),
      );
      baselines.push({ agent, escaped, points });
    }
    this.baselines = baselines;
    note(`Baselines: ${describeBaselines(baselines)}.`);
  }

  /** Saves the rows so far, unless a file is a pipe or device, which cannot be written over. */
  saveDraft(records: readonly GradeRecord[]): void {
    if (this.files.every((path) => !existsSync(path) || statSync(path).isFile()))
      this.save(records);
  }

  save(records: readonly GradeRecord[]): void {
    const { csvFile, baselines, options } = this;
    if (this.files.length === 0) return;
    const rows = rowsOf(records);
    if (csvFile !== undefined) writeText(csvFile, makeCsv(rows));
    if (options.gradebook !== undefined && baselines)
      writeText(options.gradebook, makeGradebook(rows, baselines));
  }

  /** `more` goes into the JSON form. */
  print(records: readonly GradeRecord[], more = {}): void {
    const { csvFile, baselines, options } = this;
    const rows = rowsOf(records);
    if (!options.json) {
      write((options.csv && !csvFile ? makeCsv : makeLeaderboard)(rows));
      return;
    }
    const scored = rows.map((row) => ({
      ...row,
      points: baselines && pointsFor(row.escaped, baselines),
    }));
    print(JSON.stringify({ version: 1, rows: scored, baselines, ...more }));
  }
}

function usage(message: string): never {
  throw new InputError("usage", message);
}
