/** The tables that `grade` and `report` print and save. */
import { resolve } from "node:path";
import type { Command } from "commander";
import { misuse } from "../../../base/errors.js";
import { counted, printable } from "../../../base/text.js";
import type { GradeRecord, Student } from "../../../maze/formats/grades.js";
import {
  type Baseline,
  describeBaselines,
  pointsFor,
  rowsOf,
} from "../../../maze/judging/gradebook.js";
import {
  isGradebook,
  isLeaderboardCsv,
  makeCsv,
  makeGradebook,
  makeLeaderboard,
} from "../../../maze/judging/leaderboard.js";
import type { Run } from "../../../maze/judging/run.js";
import { figuresFor, scoreOf } from "../../../maze/judging/score.js";
import { Upload } from "../../../grading/upload/upload.js";
import { sourceName } from "../../../system/files/errors.js";
import { numbered, receiptOf, saveOutput } from "../../../system/files/outputs.js";
import { checkReplaceable, checkWritable } from "../../../system/files/overwrite.js";
import { EXIT } from "../../program.js";
import { note, print, write } from "../../terminal.js";
import {
  baselineOption,
  fullMarks,
  markOption,
  measureBaselines,
  type PointOptions,
} from "./points.js";

export interface TableOptions extends PointOptions {
  readonly json?: boolean;
  readonly csv?: string | true;
  readonly gradebook?: string;
  readonly upload?: string;
  readonly assignment?: string;
}

export function withTableOptions(command: Command): Command {
  return command
    .option("--upload <FILE>", "fill in a copy of this gradebook of Canvas or worksheet of Moodle")
    .option("--assignment <TITLE>", "the assignment to fill in, if Canvas's gradebook has several")
    .option("--gradebook <FILE>", "save each student's id and points as CSV, for Excel")
    .option("--csv [FILE]", "also save the ranking as CSV; without FILE, print CSV instead")
    .addOption(markOption())
    .addOption(baselineOption());
}

export class Tables {
  private readonly csvFile: string | undefined;
  private readonly upload: Upload | undefined;
  private baselines: Baseline[] = [];

  /** Checks, before a long run, that each file can be written and holds at most an older table. */
  constructor(private readonly options: TableOptions) {
    const { json, csv, gradebook, upload, assignment } = options;
    this.csvFile = csv === true || csv === "-" ? undefined : csv;
    if (json && csv && this.csvFile === undefined) misuse("with --json, --csv needs a file name");
    if (gradebook === "-") misuse("--gradebook needs a file name");
    if (upload === "-") misuse("--upload needs a file name");
    if (assignment !== undefined && upload === undefined) misuse("--assignment needs --upload");
    this.upload = upload === undefined ? undefined : new Upload(upload, assignment);
    if (new Set(this.files.map((path) => resolve(path))).size < this.files.length) {
      misuse("--csv, --gradebook and --upload need different files");
    }
    if (this.csvFile !== undefined)
      checkReplaceable(this.csvFile, "a leaderboard", isLeaderboardCsv);
    if (gradebook !== undefined) checkReplaceable(gradebook, "a gradebook", isGradebook);
    if (this.upload) checkWritable(this.upload.copyPath);
  }

  get files(): string[] {
    const { csvFile, options, upload } = this;
    const paths = [csvFile, options.gradebook, upload?.copyPath, options.upload];
    return paths.filter((path) => path !== undefined);
  }

  /** The seeds with which the files were last written. */
  earlierSeeds(): { seed: number; path: string }[] {
    return this.files.flatMap((path) => {
      const seed = receiptOf(path)?.seed;
      return seed === undefined ? [] : [{ seed, path }];
    });
  }

  /** Throws unless the file of `--upload` fits the class. Names those who are on only one side. */
  checkClass(submissions: readonly { readonly students: readonly Student[] }[]): string[] {
    return this.upload?.unmatched(submissions.flatMap(({ students }) => students)) ?? [];
  }

  async measureBaselines(run: Run): Promise<void> {
    const { escapes, moves } = figuresFor(run);
    note(`SUCCESS takes ${escapes} of ${counted(run.mazes, "maze")}, within ${moves} moves.`);
    this.baselines = await measureBaselines(run, this.options);
    note(`Baselines: ${describeBaselines(this.baselines)}.`);
  }

  /** Saves the ranking and the gradebook, and with `isWhole` the file to upload. */
  save(records: readonly GradeRecord[], isWhole: boolean): void {
    if (records.length === 0) return;
    const { csvFile, baselines, options, upload } = this;
    const rows = rowsOf(records, baselines);
    const { seed } = records[0].run;
    const parts = records.map((record): [string, number] => [record.submission, weightOf(record)]);
    const save = (path: string, text: string): string => {
      const saved = saveOutput(numbered(path), { text, parts, seed });
      if (saved.notice) note(saved.notice);
      return saved.path;
    };
    if (csvFile !== undefined) save(csvFile, makeCsv(rows));
    if (options.gradebook !== undefined)
      save(options.gradebook, makeGradebook(rows, baselines, seed));
    if (!upload || !isWhole) return;
    const { text, notes } = upload.fill(rows, fullMarks(options));
    const path = save(upload.copyPath, text);
    notes.forEach(note);
    note(`The file to upload is ${sourceName(path)}.`);
  }

  /** `more` goes into the JSON form. */
  print(records: readonly GradeRecord[], more: object): void {
    const { csvFile, baselines, options } = this;
    const rows = rowsOf(records, baselines);
    if (options.json) print(JSON.stringify({ version: 1, rows, baselines, ...more }));
    else write((options.csv && !csvFile ? makeCsv : makeLeaderboard)(rows));
  }

  /** Lists the marks that wait for the teacher, and gives the exit code. `rerun` keeps the same mazes. */
  listBlanks(records: readonly GradeRecord[], rerun: string): number {
    const blanks = records.filter(({ blank, mark }) => blank && mark === undefined);
    if (blanks.length === 0) return EXIT.ok;
    note(`\nNo points yet for ${counted(blanks.length, "submission")}:`);
    for (const { students, blank, run, totals } of blanks) {
      const who = students.map(({ name, id }) => (id === name ? name : `${name} (${id})`));
      const points = pointsFor(scoreOf(run, totals), this.baselines);
      const worth = totals.escaped > 0 ? `; its games would earn ${points}` : "";
      note(printable(`  ${who.join(", ")}: ${blank}${worth}`));
    }
    note(`To decide one, add --mark ID=POINTS and ${rerun}.`);
    return EXIT.outOfBudget;
  }
}

/** How much a grade is worth keeping: a blank least, then by its mazes, and the teacher's own most. */
function weightOf({ blank, mark, run }: GradeRecord): number {
  if (mark !== undefined) return Number.MAX_SAFE_INTEGER;
  return blank ? 0 : run.mazes;
}
