/** One run of `grade`, from the rows that a file already holds to the last submission. */
import { createHash } from "node:crypto";
import { InputError } from "../../../base/errors.js";
import { counted, printable } from "../../../base/text.js";
import type { Grade, GradeRecord } from "../../../maze/formats/grades.js";
import { type Run, type Shard, WHOLE } from "../../../maze/judging/run.js";
import { Feedback } from "../../../node/classroom/feedback.js";
import { Grader } from "../../../node/classroom/grader.js";
import { appendGrade, openGrades, writeGrades } from "../../../node/classroom/grades-file.js";
import { readHandIn } from "../../../node/classroom/hand-in.js";
import type { Submission } from "../../../node/classroom/submissions.js";
import { sourceName } from "../../../node/files/errors.js";
import { atExit } from "../../../node/process/at-exit.js";
import { note } from "../../terminal.js";
import type { RunOptions } from "../options.js";
import { runGames } from "../run-games.js";
import type { Tables } from "./tables.js";

export interface SessionOptions extends RunOptions {
  readonly shard?: Shard;
  readonly out?: string;
  readonly resume?: boolean;
  readonly feedback?: string;
}

/** Submissions are dealt round robin. */
export function inShard(
  submissions: readonly Submission[],
  { index, count } = WHOLE,
): Submission[] {
  return submissions.filter((_, at) => at % count === index - 1);
}

export class Session {
  private readonly records: GradeRecord[] = [];
  private readonly mine: readonly Submission[];
  private readonly origin: Pick<GradeRecord, "class" | "shard" | "run">;
  private readonly feedback: Feedback | undefined;

  constructor(
    private readonly all: readonly Submission[],
    private readonly run: Run,
    private readonly options: SessionOptions,
  ) {
    const {
      shard = WHOLE,
      feedback,
      moveTime,
      startTime,
      totalTime,
      memoryLimit,
      sandbox,
      wrap,
    } = options;
    const keys = JSON.stringify(all.map(({ key }) => key));
    this.mine = inShard(all, shard);
    this.origin = {
      class: {
        size: all.length,
        hash: createHash("sha256").update(keys).digest("hex").slice(0, 16),
      },
      shard: `${shard.index}/${shard.count}`,
      run: { ...run, moveTime, startTime, totalTime, memoryLimit, sandbox, wrap },
    };
    this.feedback = feedback === undefined ? undefined : new Feedback(feedback, all, run);
  }

  /** Grades what is not yet graded. Every file is brought up to date after each submission. */
  async gradeAll(tables: Tables): Promise<readonly GradeRecord[]> {
    const { records, options } = this;
    if (options.out !== undefined) await this.takeOver(options.out);
    const done = new Set(records.map(({ submission }) => submission));
    const grader = new Grader(this.run, options);
    atExit(() => this.sayIfStopped(tables));
    await tables.measureBaselines(this.run);
    try {
      for (const submission of this.mine.filter(({ key }) => !done.has(key))) {
        const record = this.recordOf(submission, await this.grade(submission, grader));
        records.push(record);
        if (options.out !== undefined) appendGrade(options.out, record);
        tables.saveDraft(records);
      }
    } finally {
      await grader.close();
    }
    tables.save(records);
    return records;
  }

  /** Keeps the rows of the results file that still hold. */
  private async takeOver(out: string): Promise<void> {
    const earlier = openGrades(out, this.origin, this.options.resume ?? false);
    const isInClass = (record: GradeRecord): boolean =>
      this.all.some(({ key }) => key === record.submission);
    if (earlier.length > 0 && !earlier.some(isInClass)) {
      throw new InputError(
        "mixed-runs",
        `${sourceName(out)} holds the grades of a different class`,
      );
    }
    for (const { students } of earlier.filter((record) => !isInClass(record))) {
      note(`${printable(students[0].name)}: no longer in the class, so the row is dropped.`);
    }
    for (const submission of this.mine) {
      const record = earlier.find((each) => each.submission === submission.key);
      if (!record) continue;
      const { filesHash } = await readHandIn(submission);
      const hasChanged = filesHash !== record.filesHash;
      if (hasChanged)
        note(`${labelOf(submission)}: the submission has changed, and is graded again.`);
      // Work that never played is tried again, as the compiler that it lacked may be there now.
      const isWhole = record.totals.mazes > 0 && (this.feedback?.has(submission) ?? true);
      if (isWhole && !hasChanged) this.records.push(this.recordOf(submission, record));
    }
    writeGrades(out, this.records);
    if (earlier.length > 0) note(`Resuming with ${this.progress()} graded.`);
  }

  private async grade(submission: Submission, grader: Grader): Promise<Grade> {
    const { run, options } = this;
    const label = labelOf(submission);
    const handIn = await readHandIn(submission);
    const graded = await grader.grade(handIn, (agent, onGame, onError) => {
      const hearError = (line: string): boolean => (onError(line), false);
      const games = { run, label, onGame, keepReplies: true, quiet: true };
      return runGames(agent, { ...options, hearError, keepErrors: !!this.feedback }, games);
    });
    this.feedback?.write(submission, graded);
    const { totals, problem, sameAs } = graded.grade;
    if (process.stderr.isTTY || problem || sameAs.length > 0) {
      const result = printable(problem) || `escaped ${totals.escaped} of ${totals.mazes}`;
      const mark = sameAs.length > 0 ? `, with the same moves as ${sameAs[0]}` : "";
      note(`[${this.records.length + 1}/${this.mine.length}] ${label}: ${result}${mark}`);
    }
    return graded.grade;
  }

  private recordOf(submission: Submission, grade: Grade): GradeRecord {
    const { key, students } = submission;
    const position = this.all.indexOf(submission) + 1;
    return { ...grade, ...this.origin, submission: key, students: [...students], position };
  }

  private progress(): string {
    return `${this.records.length} of ${counted(this.mine.length, "submission")}`;
  }

  private sayIfStopped({ files }: Tables): void {
    if (this.records.length === this.mine.length) return;
    const kept =
      this.records.length > 0 && files.length > 0
        ? ` Those rows are in ${files.map(sourceName).join(" and ")}.`
        : "";
    const next =
      this.options.out === undefined
        ? "With --out FILE, a run can be resumed."
        : "To go on, run the same command with --resume.";
    note(
      `${process.stderr.isTTY ? "\n" : ""}Stopped with ${this.progress()} graded.${kept} ${next}`,
    );
  }
}

function labelOf({ students }: Submission): string {
  return printable(students.map(({ name }) => name).join(", "));
}
