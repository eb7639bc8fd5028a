/** The command `j`, and the file `FAILED_MAZE`. */
import { existsSync } from "node:fs";
import { misuse } from "../../../base/errors.js";
import {
  describeSetup,
  type GeneratedSetup,
  mazeCommand,
  mazeOf,
  parseMazeCommand,
} from "../../../maze/formats/setup.js";
import { borrowedWorker } from "../../../maze/judging/loop.js";
import { Losses } from "../../../maze/judging/losses.js";
import type { Totals } from "../../../maze/judging/statistics.js";
import { playTrial, TRIAL_RUN, type TrialStop } from "../../../maze/judging/trial.js";
import { SETS } from "../../../maze/rules/sets.js";
import { checkWritable } from "../../../system/files/overwrite.js";
import { readParsed } from "../../../system/files/read.js";
import { writeText } from "../../../system/files/write.js";
import { EXIT } from "../../program.js";
import { print } from "../../terminal.js";
import { printLosses } from "../output/losses.js";
import { Progress } from "../output/progress.js";
import { GIVEN_UP, printTotals, printVerdict } from "../output/summary.js";
import type { AgentSession } from "./agent-session.js";
import { LiveGame } from "./live-game.js";

const FAILED_MAZE = "FAILED_MAZE";

export function readFailedMaze(): GeneratedSetup {
  if (!existsSync(FAILED_MAZE)) {
    const message = `There is no file ${FAILED_MAZE}; j K writes it. Or type m M J F R S`;
    misuse(message);
  }
  return readParsed(FAILED_MAZE, parseMazeCommand, 1);
}

/** The session goes on after a refused command, but a trial that was never played is no pass. */
function checkFailedMaze(): void {
  try {
    checkWritable(FAILED_MAZE);
  } catch (error) {
    process.exitCode = EXIT.badInput;
    throw error;
  }
}

/** Judges on the standard set, and stops at the `stopAt`-th maze that is not escaped. */
export async function runTrial(
  agent: AgentSession,
  stopAt: number,
  signal: AbortSignal,
): Promise<void> {
  if (stopAt < Infinity) checkFailedMaze();
  const losses = new Losses();
  const worker = borrowedWorker(async (setup, { maxMoves }) => {
    const game = new LiveGame(mazeOf(setup), describeSetup(setup), agent);
    const result = await game.reach(maxMoves, signal);
    if (!signal.aborted) losses.add(setup, game.cause);
    return { ...result, replies: [] };
  });
  const progress = new Progress("Judging", TRIAL_RUN.mazes);
  agent.channel.keepErrors = false;
  const trial = playTrial(worker, { stopAt, signal, onGame: () => progress.advance() });
  const { totals, stop, success } = await trial.finally(() => {
    progress.stop();
    agent.channel.keepErrors = true;
  });
  if (success !== undefined) printVerdict(success);
  if (success === false) process.exitCode = EXIT.checkFailed;
  if (stop) print(describeStop(stop, totals));
  printTotals(totals, TRIAL_RUN.set);
  printLosses(losses);
  if (!stop?.failedMaze) return;
  const command = mazeCommand(stop.failedMaze);
  writeText(FAILED_MAZE, `${command}\n`);
  print(`Wrote ${command} to ${FAILED_MAZE}; d1 and then m shows it.`);
}

function describeStop({ reason }: TrialStop, totals: Totals): string {
  return {
    interrupted: "Interrupted.",
    "out-of-moves": `The limit of ${SETS[TRIAL_RUN.set].moves} moves was passed.`,
    broken: GIVEN_UP,
    "not-escaped": `Stopped at maze ${totals.mazes}.`,
  }[reason];
}
