/** Finds out whether a program speaks the protocol, by a few moves of two public mazes. */
import { InputError } from "../../base/errors.js";
import { mazeOf } from "../../maze/formats/setup.js";
import { DEFAULT_RUN, setupOf } from "../../maze/judging/run.js";
import { Match } from "../../maze/referee/match.js";
import type { ProcessOptions } from "../agent-process.js";
import { ProcessChannel } from "../process-channel.js";
import type { Program } from "../../system/process/start.js";
import { missingLibrary } from "./missing.js";
import type { Work } from "./work/work.js";

export type TimeLimits = Pick<ProcessOptions, "startTime" | "moveTime">;

const SEEDS = [1, 2];
const MOVES = 20;
/** A slow program is not kept at it: it has shown enough if it is still playing after this long. */
const ENOUGH_MILLISECONDS = 2000;
const ERROR_LINES_KEPT = 100;

/** Gives why it does not play: the code is `no-library` if this machine lacks something, and else `protocol`. */
export async function audition(
  program: Program,
  files: Work,
  { startTime, moveTime }: TimeLimits,
): Promise<InputError | undefined> {
  const errors: string[] = [];
  const hearError = (line: string): boolean => {
    if (errors.push(line) > ERROR_LINES_KEPT) errors.shift();
    return false;
  };
  const channel = new ProcessChannel(program, { startTime, moveTime, hearError });
  let fault: string | undefined;
  let enough: AbortSignal | undefined;
  for (const seed of SEEDS) {
    if (fault !== undefined || enough?.aborted) break;
    const match = new Match(mazeOf(setupOf(DEFAULT_RUN, seed)), channel);
    await match.playTo(2);
    enough ??= AbortSignal.timeout(ENOUGH_MILLISECONDS);
    ({ fault } = await match.playTo(MOVES, enough));
  }
  const surplus = await channel.close();
  const message =
    fault?.replace(/^move \d+, sight line \S+: /, "") ?? (surplus && `the agent ${surplus}`);
  if (message === undefined) return undefined;
  const missing = missingLibrary(errors.join("\n"), files);
  return new InputError(missing ? "no-library" : "protocol", missing ?? message);
}
