/** One run of `grade`, from the rows that a file already holds to the last submission. */
import { createHash } from "node:crypto";
import { messageOf } from "../../../base/errors.js";
import { counted, printable } from "../../../base/text.js";
import type { Grade, GradeRecord } from "../../../maze/formats/grades.js";
import { type Run, type Shard, WHOLE } from "../../../maze/judging/run.js";
import type { Feedback } from "../../../grading/feedback.js";
import { Grader, type GraderOptions } from "../../../grading/grader.js";
import { type StoredGrades, writeGrades } from "../../../grading/grades-file.js";
import { readHandIn } from "../../../grading/hand-in.js";
import type { Submission } from "../../../grading/submissions.js";
import { atExit } from "../../../system/process/at-exit.js";
import { note } from "../../terminal.js";
import { Progress } from "../output/progress.js";
import { noteAbove } from "../output/status-line.js";
import { absentFrom, checkResumable, stillHolds } from "./resume.js";
import type { Tables } from "./tables.js";

export interface SessionOptions extends GraderOptions {
  /** Submissions at a time. */
  readonly jobs: number;
  readonly shard?: Shard;
  readonly out?: string;
  readonly feedback?: Feedback;
  /** The points that the teacher has decided. */
  readonly marks: ReadonlyMap<Submission, number>;
}

/** Submissions are dealt round robin. */
export function inShard(
  submissions: readonly Submission[],
  { index, count } = WHOLE,
): Submission[] {
  return submissions.filter((_, at) => at % count === index - 1);
}

export class Session {
  readonly origin: Pick<GradeRecord, "class" | "shard" | "run">;
  /** The keys of the class, and then of students who are only in the `--out` file. */
  private readonly keys: readonly string[];
  private readonly mine: readonly Submission[];
  /** By key. An earlier grade stays until a new one replaces it, so a stopped run loses none. */
  private readonly graded = new Map<string, GradeRecord>();
  private readonly pending = new Set<Submission>();

  constructor(
    private readonly all: readonly Submission[],
    private readonly earlier: StoredGrades,
    private readonly run: Run,
    private readonly options: SessionOptions,
  ) {
    const { shard = WHOLE, moveTime, startTime, totalTime, memoryLimit, sandbox, wrap } = options;
    const absent = absentFrom(all, earlier).map(({ submission }) => submission);
    this.keys = [...all.map(({ key }) => key), ...absent];
    this.mine = inShard(all, shard);
    const hash = createHash("sha256").update(JSON.stringify(this.keys)).digest("hex").slice(0, 16);
    this.origin = {
      class: { size: this.keys.length, hash },
      shard: `${shard.index}/${shard.count}`,
      run: { ...run, moveTime, startTime, totalTime, memoryLimit, sandbox, wrap },
    };
    checkResumable(earlier, this.origin, all);
  }

  get records(): GradeRecord[] {
    return [...this.graded.values()].sort((a, b) => a.position - b.position);
  }

  /** Grades what is not yet graded. The `--out` file is brought up to date after each submission. */
  async gradeAll(tables: Tables): Promise<void> {
    await this.takeOver();
    await tables.measureBaselines(this.run);
    const grader = new Grader(this.run, this.options);
    const queue = [...this.pending];
    const progress = new Progress("Grading", this.mine.length, this.mine.length - queue.length);
    atExit(() => this.saveIfStopped(tables));
    const work = async (): Promise<void> => {
      for (let next; (next = queue.shift()); progress.advance()) await this.grade(next, grader);
    };
    await Promise.all(Array.from({ length: this.options.jobs }, work)).finally(() => {
      // After an error, nothing more is begun.
      queue.length = 0;
      progress.stop();
    });
  }

  private async takeOver(): Promise<void> {
    const { earlier, options, origin } = this;
    for (const record of absentFrom(this.all, earlier)) {
      note(`${labelOf(record)}: not in this download, so the earlier grade is kept.`);
      this.keep({ ...record, ...origin });
    }
    for (const submission of this.mine) {
      this.pending.add(submission);
      const old = earlier.find((each) => each.submission === submission.key);
      if (!old) continue;
      const isSame = old.filesHash === (await readHandIn(submission)).filesHash;
      if (!isSame && old.filesHash !== "") {
        const undone = old.mark === undefined ? "" : ` Your mark of ${old.mark} no longer holds.`;
        note(`${labelOf(old)}: the submission has changed, and is graded again.${undone}`);
      }
      const record = this.recordOf(submission, old);
      const holds = isSame && stillHolds({ ...record, run: old.run }, origin.run);
      this.keep(holds ? record : { ...old, class: origin.class });
      if (holds && (options.feedback?.has(submission) ?? true)) this.pending.delete(submission);
    }
    this.store();
    if (earlier.length > 0) note(`Resuming with ${this.describeProgress()} graded.`);
  }

  private async grade(submission: Submission, grader: Grader): Promise<void> {
    const graded = await grader.grade(await readHandIn(submission));
    const old = this.graded.get(submission.key);
    const isSame = old?.filesHash === graded.grade.filesHash;
    // Work that played only for its missing feedback keeps its grade.
    const grade = isSame && stillHolds(old, this.origin.run) ? old : graded.grade;
    this.options.feedback?.write(submission, graded, this.run).forEach(noteAbove);
    this.keep(this.recordOf(submission, grade));
    this.pending.delete(submission);
    this.store();
    const { blank, problem } = grade;
    if (blank || problem) noteAbove(`${labelOf(submission)}: ${printable(blank || problem)}`);
  }

  private recordOf(submission: Submission, grade: Grade): GradeRecord {
    const { key, students, late } = submission;
    const mark = this.options.marks.get(submission) ?? grade.mark;
    const own = { submission: key, students: [...students], late, mark, position: 0 };
    return { ...grade, ...this.origin, ...own };
  }

  private keep(record: GradeRecord): void {
    const position = this.keys.indexOf(record.submission) + 1;
    this.graded.set(record.submission, { ...record, position });
  }

  private store(): void {
    if (this.options.out !== undefined) writeGrades(this.options.out, this.records);
  }

  private describeProgress(): string {
    return `${this.mine.length - this.pending.size} of ${counted(this.mine.length, "submission")}`;
  }

  private saveIfStopped(tables: Tables): void {
    if (this.pending.size === 0) return;
    const next =
      this.options.out === undefined
        ? "With --out FILE, a run can be resumed."
        : "To go on, run the same command with --resume.";
    const stopped = `Stopped with ${this.describeProgress()} graded. ${next}`;
    note(`${process.stderr.isTTY ? "\n" : ""}${stopped}`);
    try {
      tables.save(this.records, false);
    } catch (error) {
      // Other cleaning up is still to come.
      note(messageOf(error));
    }
  }
}

function labelOf({ students }: Pick<Submission, "students">): string {
  return printable(students.map(({ name }) => name).join(", "));
}
