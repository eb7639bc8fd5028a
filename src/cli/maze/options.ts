/** The options that the maze commands share. */
import { existsSync } from "node:fs";
import { type Command, Option } from "commander";
import { InputError } from "../../base/errors.js";
import { MAX_SEED } from "../../base/random.js";
import { DEFAULT_RUN, type Run } from "../../maze/judging/run.js";
import { STYLES } from "../../maze/protocol/style.js";
import { SET_NAMES } from "../../maze/rules/sets.js";
import { launchAgent, type LaunchedAgent } from "../../node/launch/launch.js";
import type { PoolOptions } from "../../node/maze/pool.js";
import { seconds, wholeNumber } from "../arguments.js";
import { note } from "../terminal.js";

const MOST_JOBS = 256;

/** A game is held in memory to be saved, so its length has a limit. */
export const MOST_SAVED_MOVES = 1_000_000;

export const AGENT_HELP = "an executable here, one of this package's agents, or a command on PATH";

export type RunOptions = Run & PoolOptions & { readonly json?: boolean };

export function withTimeLimits(command: Command): Command {
  return command
    .option("--move-time <SECONDS>", "time for each reply", seconds, 10)
    .option("--start-time <SECONDS>", "time for the agent's first reply", seconds, 30);
}

export function monstersOption(): Option {
  return new Option("--monsters <STYLE>", "how monsters behave").choices(STYLES);
}

export function withRunOptions(command: Command): Command {
  const { set, mazes, seed, monsters, maxMoves } = DEFAULT_RUN;
  return withTimeLimits(
    command
      .addOption(new Option("--set <SET>", "the kinds of maze").choices(SET_NAMES).default(set))
      .option("--mazes <N>", "how many games", wholeNumber(1, MAX_SEED), mazes)
      .option("--seed <S>", "the first maze's seed", wholeNumber(0, MAX_SEED), seed)
      .addOption(monstersOption().default(monsters))
      .option("--max-moves <N>", "stop each game after this many moves", wholeNumber(1), maxMoves)
      .option("--jobs <N>", "games at a time", wholeNumber(1, MOST_JOBS), 1),
  ).option("--json", "print one line of JSON");
}

export function runFrom({ set, mazes, seed, monsters, maxMoves }: Run): Run {
  if (seed + mazes - 1 <= MAX_SEED) return { set, mazes, seed, monsters, maxMoves };
  const message = `--seed ${seed} with --mazes ${mazes} goes past the last seed, ${MAX_SEED}`;
  throw new InputError("usage", message);
}

export function checkSavable(maxMoves: number): void {
  if (maxMoves <= MOST_SAVED_MOVES) return;
  throw new InputError("usage", `to save games, --max-moves must be at most ${MOST_SAVED_MOVES}`);
}

/** Finds an agent, and says so if it is a bundled one, which users could mistake for their own. */
export async function agentFrom(words: readonly string[]): Promise<LaunchedAgent> {
  if (words.length === 0) {
    throw new InputError("usage", "no agent is named; put its command after --, as in -- ./agent");
  }
  const command = await launchAgent(words);
  if (command.bundled) {
    const why = existsSync(words[0]) ? "is not executable" : "does not exist";
    note(`Using the bundled agent ${words[0]}: ./${words[0]} ${why}.`);
  }
  return command;
}

export function showAgentError(line: string): void {
  note(`agent: ${line}`);
}
