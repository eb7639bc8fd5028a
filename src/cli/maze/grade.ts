import { existsSync, realpathSync } from "node:fs";
import { join, resolve } from "node:path";
import { InputError } from "../../base/errors.js";
import { counted, printable } from "../../base/text.js";
import { readClass } from "../../node/classroom/submissions.js";
import { checkWritable } from "../../node/files/overwrite.js";
import { checkConfinement } from "../../node/launch/confinement.js";
import { defineCommand } from "../program.js";
import { note } from "../terminal.js";
import { listPlans } from "./grading/dry-run.js";
import { inShard, Session, type SessionOptions } from "./grading/session.js";
import { type TableOptions, Tables, withTableOptions } from "./grading/tables.js";
import { checkOut, runFrom, shardOption, totalTimeOption, withRunOptions } from "./options.js";

type Options = SessionOptions & TableOptions & { readonly dryRun?: boolean };

const WARNING =
  "Running strangers' code with your rights: it can read and change your files. --sandbox isolates it.";

export const command = withTableOptions(
  withRunOptions(
    defineCommand(
      "grade",
      "Judge every submission of a class, and rank them by escapes, then moves.",
      "getaway grade submissions.zip --dry-run",
      "getaway grade submissions.zip --sandbox --seed 73105 --mazes 200 --gradebook grades.csv",
    ).argument(
      "<CLASS>",
      "a folder or zip of submissions, such as an export of Canvas, Moodle, Gradescope or GitHub Classroom",
    ),
  ).addOption(totalTimeOption()),
)
  .option("--feedback <DIR>", "write a folder for each student, with logs, replays and advice")
  .option("--dry-run", "list each student, and how their work would be built and run")
  .addOption(shardOption())
  .option("--out <FILE>", "write each submission's grade as a line of JSON, for getaway report")
  .option("--resume", "go on with the run in the --out file")
  .action(grade);

async function grade(path: string, options: Options): Promise<void> {
  const { out, feedback, shard, dryRun, sandbox, wrap } = options;
  const run = runFrom(options);
  checkOut(options);
  checkConfinement(options);
  const tables = new Tables(options);
  const outputs = [...tables.files, out, feedback]
    .filter((output) => output !== undefined)
    .map((output) => (existsSync(output) ? realpathSync(output) : resolve(output)));
  if (new Set(outputs).size < outputs.length) {
    throw new InputError(
      "usage",
      "--out, --csv, --gradebook and --feedback each need a name of their own",
    );
  }
  if (feedback !== undefined) checkWritable(join(feedback, "feedback.txt"));

  const { system, submissions, leftOut } = await readClass(path, outputs);
  if (system) note(`${counted(submissions.length, "submission")}, as ${system} exports them.`);
  if (leftOut.length > 0) note(`Left out, as no student's: ${printable(leftOut.join(", "))}`);
  if (dryRun) return void (await listPlans(inShard(submissions, shard), options));
  if (!sandbox && wrap === undefined) note(WARNING);
  const session = new Session(submissions, run, { ...options, hidden: [path, ...outputs] });
  tables.print(await session.gradeAll(tables));
}
