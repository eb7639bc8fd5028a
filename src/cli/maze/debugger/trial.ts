/** The command `j`, and the file `FAILED_MAZE`. */
import { existsSync } from "node:fs";
import { fromSource, InputError } from "../../../base/errors.js";
import { generateMaze } from "../../../maze/rules/generate.js";
import type { Parameters } from "../../../maze/rules/parameters.js";
import { parametersFor, SETS } from "../../../maze/rules/sets.js";
import type { Channel } from "../../../maze/referee/channel.js";
import { BROKEN_LIMIT, meetsFigures } from "../../../maze/judging/judge.js";
import { mazeCommand, parseMazeCommand } from "../../../maze/formats/setup.js";
import { NO_GAMES, type Totals, withGame } from "../../../maze/judging/statistics.js";
import { readText } from "../../../node/files/read.js";
import { writeText } from "../../../node/files/write.js";
import { EXIT } from "../../program.js";
import { print } from "../../terminal.js";
import { Progress } from "../output/progress.js";
import { GIVEN_UP, printTotals, printVerdict } from "../output/summary.js";
import { LiveGame } from "./live-game.js";

const FAILED_MAZE = "FAILED_MAZE";
const SET = "standard";

export function readFailedMaze(): Parameters {
  if (!existsSync(FAILED_MAZE)) {
    const message = `There is no file ${FAILED_MAZE}; j K writes it. Or type m M J F R S`;
    throw new InputError("usage", message);
  }
  const text = readText(FAILED_MAZE, 1);
  return fromSource(FAILED_MAZE, () => parseMazeCommand(text));
}

interface Trial {
  readonly totals: Totals;
  /** Why it ended early. */
  readonly reason?: string;
  /** Whether it ended before success or failure was settled. */
  readonly undecided?: boolean;
  readonly failedMaze?: Parameters;
}

/** Judges on the standard set, and stops at the `stopAt`-th maze that is not escaped. */
export async function runTrial(
  channel: Channel,
  stopAt: number,
  signal: AbortSignal,
): Promise<void> {
  const progress = new Progress("Judging", SETS[SET].mazes);
  const trial = await playSet(channel, stopAt, signal, progress).finally(() => progress.stop());
  const { totals, reason, undecided, failedMaze } = trial;
  if (!undecided) {
    const success = reason === undefined && meetsFigures(SET, totals);
    printVerdict(success);
    if (!success) process.exitCode = EXIT.checkFailed;
  }
  if (reason !== undefined) print(reason);
  printTotals(totals, SET);
  if (!failedMaze) return;
  writeText(FAILED_MAZE, `${mazeCommand(failedMaze)}\n`);
  print(`Wrote ${mazeCommand(failedMaze)} to ${FAILED_MAZE}; d1 and then m shows it.`);
}

async function playSet(
  channel: Channel,
  stopAt: number,
  signal: AbortSignal,
  progress: Progress,
): Promise<Trial> {
  const { mazes, moves: limit } = SETS[SET];
  let [totals, brokenInRow] = [NO_GAMES, 0];
  for (let seed = 1; seed <= mazes; seed++) {
    const parameters = parametersFor(SET, seed);
    const game = new LiveGame(generateMaze(parameters), mazeCommand(parameters), channel);
    const result = await game.reach(limit - totals.moves + 1, signal);
    totals = withGame(totals, result);
    progress.advance();
    if (signal.aborted) return { totals, reason: "Interrupted.", undecided: true };

    brokenInRow = result.outcome === "broken" ? brokenInRow + 1 : 0;
    const failedMaze = totals.mazes - totals.escaped === stopAt ? parameters : undefined;
    if (totals.moves > limit) {
      return { totals, failedMaze, reason: `The limit of ${limit} moves was passed.` };
    }
    if (brokenInRow === BROKEN_LIMIT) return { totals, failedMaze, reason: GIVEN_UP };
    if (failedMaze) {
      return { totals, failedMaze, reason: `Stopped at maze ${seed}.`, undecided: true };
    }
  }
  return { totals };
}
