import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { InputError } from "../../base/errors.js";
import { printable } from "../../base/text.js";
import { describeSetup } from "../../maze/formats/setup.js";
import { type Entry, makeCsv, makeLeaderboard, ranked } from "../../maze/judging/leaderboard.js";
import { type Run, setupOf } from "../../maze/judging/run.js";
import { NO_GAMES, withGame } from "../../maze/judging/statistics.js";
import { sourceName } from "../../node/files/errors.js";
import { checkReplaceable } from "../../node/files/overwrite.js";
import { writeText } from "../../node/files/write.js";
import { type Submission, submissionsIn } from "../../node/maze/submissions.js";
import { defineCommand } from "../program.js";
import { print } from "../terminal.js";
import { runFrom, type RunOptions, withRunOptions } from "./options.js";
import { runGames } from "./run-games.js";

interface Options extends RunOptions {
  readonly csv?: string | true;
}

export const command = withRunOptions(
  defineCommand(
    "grade",
    "Judge every agent in a folder, and rank them by escapes, then moves.",
    "getaway grade submissions --seed 73105 --mazes 200 --csv grades.csv",
  ).argument("<DIR>", "a folder of agents: each an executable, or a folder with an executable run"),
)
  .option("--csv [FILE]", "also save the table as CSV; without FILE, print CSV instead")
  .action(grade);

async function grade(folder: string, options: Options): Promise<void> {
  const run = runFrom(options);
  const csvFile = options.csv === true || options.csv === "-" ? undefined : options.csv;
  if (options.json && options.csv && csvFile === undefined) {
    throw new InputError("usage", "with --json, --csv needs a file name");
  }
  const submissions = submissionsIn(folder).filter(
    ({ name }) => csvFile === undefined || resolve(folder, name) !== resolve(csvFile),
  );
  if (submissions.length === 0) {
    throw new InputError("no-agent", `${sourceName(folder)} holds no submissions`);
  }
  if (csvFile !== undefined) claimCsv(csvFile);

  const entries: Entry[] = [];
  for (const submission of submissions) entries.push(await entryFor(submission, run, options));
  const rows = ranked(entries);
  if (options.json) print(JSON.stringify({ version: 1, rows }));
  else process.stdout.write((options.csv && !csvFile ? makeCsv : makeLeaderboard)(rows));
  if (csvFile !== undefined) writeText(csvFile, makeCsv(rows));
}

/** Checks before a long run that the file can be written, and holds at most an old leaderboard. */
function claimCsv(path: string): void {
  checkReplaceable(path, "a leaderboard", (old) => old.startsWith(makeCsv([])));
  if (!existsSync(path)) writeText(path, "");
}

async function entryFor({ name, command }: Submission, run: Run, options: Options): Promise<Entry> {
  if (typeof command === "string") return { name, ...NO_GAMES, finished: false, problem: command };
  let [totals, problem] = [NO_GAMES, ""];
  const finished = await runGames(command, options, {
    run,
    label: printable(name),
    onGame(seed, game) {
      totals = withGame(totals, game);
      if (game.fault === undefined) return;
      problem ||= `${describeSetup(setupOf(run, seed))}, ${game.fault.split("\n")[0]}`;
    },
  });
  return { name, ...totals, finished, problem };
}
