/** What a run takes over from the grades in its `--out` file. */
import { InputError } from "../../../base/errors.js";
import type { GradeRecord, GradeSettings } from "../../../maze/formats/grades.js";
import { checkSameRun } from "../../../maze/formats/results.js";
import type { StoredGrades } from "../../../grading/grades-file.js";
import type { Submission } from "../../../grading/submissions.js";

const LIMITS = ["moveTime", "startTime", "totalTime", "memoryLimit"] as const;

/** Throws unless the grades are of this run, class and shard. A limit may have been raised since. */
export function checkResumable(
  earlier: StoredGrades,
  { run, shard }: Pick<GradeRecord, "run" | "shard">,
  submissions: readonly Submission[],
): void {
  const refuse = ({ place }: StoredGrades[number], what: string): never => {
    throw new InputError("mixed-runs", `${place} is ${what}`);
  };
  const raised = earlier.map((record) => {
    const limits = raisedLimits(record.run, run).map((name) => [name, run[name]] as const);
    return { ...record, run: { ...record.run, ...Object.fromEntries(limits) } };
  });
  checkSameRun(raised, run, "this command");
  const stray = earlier.find((record) => record.shard !== shard);
  if (stray) refuse(stray, `from a different shard than ${shard}`);
  const absent = absentFrom(submissions, earlier);
  if (absent.length === 0) return;
  if (absent.length === earlier.length) {
    refuse(
      absent[0],
      `of a different class; name a new file, and --seed ${run.seed} for the same mazes`,
    );
  }
  // Shards could not agree on the place of a student whom only one of them knows.
  if (shard !== "1/1") refuse(absent[0], "of a student who is not in this class; name new files");
}

/** The grades of students who are not in this download. */
export function absentFrom(
  submissions: readonly Submission[],
  earlier: StoredGrades,
): StoredGrades {
  const keys = new Set(submissions.map(({ key }) => key));
  return earlier.filter(({ submission }) => !keys.has(submission));
}

/** Whether the same files need not be graded again. What made a mark blank may have been mended. */
export function stillHolds(record: GradeRecord, run: GradeSettings): boolean {
  if (record.mark !== undefined) return true;
  const { mazes, broken } = record.totals;
  return !record.blank && mazes > 0 && (broken === 0 || raisedLimits(record.run, run).length === 0);
}

function raisedLimits(before: GradeSettings, now: GradeSettings): (typeof LIMITS)[number][] {
  return LIMITS.filter((name) => (before[name] ?? Infinity) < (now[name] ?? Infinity));
}
