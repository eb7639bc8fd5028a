import { randomInt } from "node:crypto";
import { existsSync, realpathSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join, resolve } from "node:path";
import { Option } from "commander";
import { misuse } from "../../base/errors.js";
import { MAX_SEED } from "../../base/random.js";
import { counted, printable } from "../../base/text.js";
import type { Run } from "../../maze/judging/run.js";
import { Feedback } from "../../grading/feedback.js";
import { openGrades } from "../../grading/grades-file.js";
import { readClass } from "../../grading/submissions.js";
import { sourceName } from "../../system/files/errors.js";
import { checkWritable } from "../../system/files/overwrite.js";
import { checkConfinement } from "../../agents/launch/confinement.js";
import { defineCommand, EXIT } from "../program.js";
import { note } from "../terminal.js";
import { listPlans } from "./grading/dry-run.js";
import { marksFor } from "./grading/points.js";
import { inShard, Session, type SessionOptions } from "./grading/session.js";
import { type TableOptions, Tables, withTableOptions } from "./grading/tables.js";
import {
  checkOut,
  runFrom,
  type RunOptions,
  shardOption,
  totalTimeOption,
  withRunOptions,
} from "./options.js";

interface Options
  extends Omit<RunOptions, "seed">, TableOptions, Pick<SessionOptions, "shard" | "out"> {
  readonly seed?: number;
  readonly feedback?: string;
  readonly resume?: boolean;
  readonly dryRun?: boolean;
}

const MEMORY_MEGABYTES = 1024;
const SECONDS_A_MAZE = 0.3;
const LEAST_SECONDS = 60;
/** One thread referees every job, so more would only use up each other's time. */
const MOST_DEFAULT_JOBS = 4;
/** Students practise on the seeds below this. */
const LEAST_SECRET_SEED = 1_000_000;

const WARNING = "Running strangers' code with your rights: it can read and change your files.";

export const command = withTableOptions(
  withRunOptions(
    defineCommand(
      "grade",
      "Judge every submission of a class in a sandbox, on secret mazes, and give it points.",
      "getaway grade submissions.zip",
      "getaway grade submissions.zip --upload gradebook.csv --feedback feedback --out class.jsonl --resume",
    ).argument("<CLASS>", "a folder or zip of submissions, such as a course system's export"),
    {
      seed: { description: "the first maze's seed (default: a secret one is drawn)" },
      jobs: {
        description: "submissions at a time",
        value: Math.min(availableParallelism(), MOST_DEFAULT_JOBS),
      },
      memoryLimit: { value: MEMORY_MEGABYTES },
      sandbox: { value: true },
    },
  ),
)
  .addOption(new Option("--no-sandbox", "run the submissions with your own rights"))
  .addOption(totalTimeOption(` (default: ${SECONDS_A_MAZE} a maze, and at least ${LEAST_SECONDS})`))
  .option("--feedback <DIR>", "write a folder for each student, with logs, replays and advice")
  .option("--dry-run", "list each student, and how their work would be built and run")
  .addOption(shardOption())
  .option("--out <FILE>", "write each submission's grade as a line of JSON, for getaway report")
  .option("--resume", "go on with the run in the --out file")
  .action(grade);

async function grade(path: string, options: Options): Promise<void> {
  const { out, shard, sandbox, wrap, mazes } = options;
  checkUsage(options);
  checkConfinement(options);
  const tables = new Tables(options);
  const outputs = outputsOf(tables, options);

  const { system, submissions, leftOut } = await readClass(path, outputs);
  if (system) note(`${counted(submissions.length, "submission")}, as ${system} exports them.`);
  if (leftOut.length > 0) note(`Left out, as no student's: ${printable(leftOut.join(", "))}`);
  const unmatched = tables.checkClass(submissions);
  const marks = marksFor(submissions, options);
  const { totalTime = Math.max(LEAST_SECONDS, Math.ceil(SECONDS_A_MAZE * mazes)) } = options;
  const confined = { ...options, totalTime, hidden: [path, ...outputs] };
  if (!sandbox && wrap === undefined) note(WARNING);
  if (options.dryRun) {
    unmatched.forEach(note);
    const blanks = await listPlans(inShard(submissions, shard), confined);
    process.exitCode = blanks > 0 ? EXIT.outOfBudget : EXIT.ok;
    return;
  }

  const feedback =
    options.feedback === undefined ? undefined : new Feedback(options.feedback, submissions);
  const earlier = out === undefined ? [] : await openGrades(out, options.resume ?? false);
  const run = runFrom({
    ...options,
    seed: options.seed ?? earlier.at(0)?.run.seed ?? secretSeed(tables, options),
  });
  const session = new Session(submissions, earlier, run, { ...confined, feedback, marks });
  await session.gradeAll(tables);
  const { records, origin } = session;
  tables.print(records, { run: origin.run });
  tables.save(records, true);
  const rerun =
    out === undefined ? `run this again with --seed ${run.seed}` : "run this again with --resume";
  process.exitCode = tables.listBlanks(records, rerun);
}

function checkUsage(options: Options): void {
  const { shard, seed, upload, dryRun } = options;
  checkOut(options.out, options.resume);
  runFrom({ ...options, seed: seed ?? LEAST_SECRET_SEED });
  if (!shard || shard.count === 1) return;
  if (upload !== undefined)
    misuse("a shard is only part of the class: give --upload to getaway report");
  if (seed === undefined && !dryRun) {
    const advice = `give them all one secret --seed, such as ${drawSeed(options)}`;
    misuse(`shards must play the same mazes: ${advice}`);
  }
}

/** The real paths of the files that the command writes. */
function outputsOf(tables: Tables, { out, feedback }: Options): string[] {
  const outputs = [...tables.files, out, feedback]
    .filter((output) => output !== undefined)
    .map((output) => (existsSync(output) ? realpathSync(output) : resolve(output)));
  if (new Set(outputs).size < outputs.length) {
    const names = "--out, --csv, --gradebook, --upload and --feedback";
    misuse(`${names} each need a name of their own`);
  }
  if (feedback !== undefined) checkWritable(join(feedback, "feedback.txt"));
  return outputs;
}

/** A table that is written again keeps its seed, so that a second run changes no mark by luck. */
function secretSeed(tables: Tables, options: Options): number {
  const isSecret = ({ seed }: Pick<Run, "seed">): boolean => seed >= LEAST_SECRET_SEED;
  const { seed = drawSeed(options), path } = tables.earlierSeeds().find(isSecret) ?? {};
  const source = path === undefined ? "" : `, as for ${sourceName(path)}`;
  note(`The mazes are those of --seed ${seed}${source}. Keep it from the students.`);
  return seed;
}

function drawSeed({ mazes }: Pick<Run, "mazes">): number {
  return randomInt(LEAST_SECRET_SEED, MAX_SEED - mazes + 2);
}
