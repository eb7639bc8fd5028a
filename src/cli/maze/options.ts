/** The options that the maze commands share. */
import { existsSync } from "node:fs";
import { type Command, InvalidArgumentError, Option } from "commander";
import { misuse } from "../../base/errors.js";
import { MAX_SEED } from "../../base/random.js";
import { printable } from "../../base/text.js";
import { DEFAULT_RUN, type Run, type Shard } from "../../maze/judging/run.js";
import { STYLES } from "../../maze/protocol/style.js";
import { LAYOUTS } from "../../maze/rules/layouts/layout.js";
import { SET_NAMES } from "../../maze/rules/sets.js";
import type { Confinement } from "../../agents/launch/confinement.js";
import { launchAgent, type LaunchedAgent } from "../../agents/launch/launch.js";
import type { PoolOptions } from "../../agents/judging/pool.js";
import type { ProcessOptions } from "../../agents/agent-process.js";
import { seconds, wholeNumber } from "../arguments.js";
import { note } from "../terminal.js";

const MOST_JOBS = 256;

/** A game is held in memory to be saved, so its length has a limit. */
export const MOST_SAVED_MOVES = 1_000_000;

export const AGENT_HELP =
  "an executable, a source file, a folder, a zip, one of this package's agents, or a command on PATH";

export type AgentOptions = ProcessOptions & Confinement;
export type RunOptions = Run & PoolOptions & Confinement & { readonly json?: boolean };

/** What a command says and assumes in place of the usual, by the option's name. */
type Overrides = Readonly<
  Partial<Record<string, { readonly description?: string; readonly value?: unknown }>>
>;

function withOptions(command: Command, options: readonly Option[], overrides: Overrides): Command {
  for (const option of options) {
    const override = overrides[option.attributeName()];
    option.description = override?.description ?? option.description;
    command.addOption(override ? option.default(override.value) : option);
  }
  return command;
}

function numeric(
  flags: string,
  help: string,
  parse: (text: string) => number,
  value?: number,
): Option {
  return new Option(flags, help).argParser(parse).default(value);
}

export function withAgentOptions(command: Command, overrides: Overrides = {}): Command {
  const options = [
    numeric("--move-time <SECONDS>", "time for each reply", seconds, 10),
    numeric("--start-time <SECONDS>", "time for the agent's first reply", seconds, 30),
    numeric("--memory-limit <MB>", "memory for the agent and all that it starts", wholeNumber(1)),
    new Option("--sandbox", "build and run a copy of the agent under bubblewrap"),
    new Option("--wrap <COMMAND>", "put this command in front of the agent's and its build's"),
  ];
  return withOptions(command, options, overrides);
}

export function totalTimeOption(more = ""): Option {
  return numeric("--total-time <SECONDS>", `time for all of an agent's games${more}`, seconds);
}

export function shardOption(): Option {
  return new Option("--shard <I/N>", "do only part I of N, counted from 1").argParser(parseShard);
}

function parseShard(text: string): Shard {
  const [, index, count] = (/^(\d{1,9})\/(\d{1,9})$/.exec(text) ?? []).map(Number);
  if (index >= 1 && index <= count) return { index, count };
  throw new InvalidArgumentError("Expected I/N with I from 1 to N, such as 2/8.");
}

export function checkOut(out: string | undefined, resume: boolean | undefined): void {
  if (out !== "-" && !(resume && out === undefined)) return;
  misuse(`${resume ? "--resume needs --out with" : "--out needs"} a file name`);
}

export function monstersOption(): Option {
  return new Option("--monsters <STYLE>", "how monsters behave").choices(STYLES);
}

export function layoutOption(prefix = ""): Option {
  return new Option("--layout <NAME>", `${prefix}how corridors are laid out`).choices(LAYOUTS);
}

export function withRunOptions(command: Command, overrides: Overrides = {}): Command {
  const { set, mazes, seed, monsters, layout, maxMoves } = DEFAULT_RUN;
  const options = [
    new Option("--set <SET>", "the kinds of maze").choices(SET_NAMES).default(set),
    numeric("--mazes <N>", "how many games", wholeNumber(1, MAX_SEED), mazes),
    numeric("--seed <S>", "the first maze's seed", wholeNumber(0, MAX_SEED), seed),
    monstersOption().default(monsters),
    layoutOption().default(layout),
    numeric("--max-moves <N>", "stop each game after this many moves", wholeNumber(1), maxMoves),
    numeric("--jobs <N>", "games at a time", wholeNumber(1, MOST_JOBS), 1),
  ];
  return withAgentOptions(withOptions(command, options, overrides), overrides).option(
    "--json",
    "print one line of JSON",
  );
}

export function runFrom({ set, mazes, seed, monsters, layout, maxMoves }: Run): Run {
  if (seed + mazes - 1 <= MAX_SEED) return { set, mazes, seed, monsters, layout, maxMoves };
  const message = `--seed ${seed} with --mazes ${mazes} goes past the last seed, ${MAX_SEED}`;
  misuse(message);
}

export function checkSavable(maxMoves: number): void {
  if (maxMoves <= MOST_SAVED_MOVES) return;
  misuse(`to save games, --max-moves must be at most ${MOST_SAVED_MOVES}`);
}

/** Finds an agent, and says so if it is a bundled one, which users could mistake for their own. */
export async function agentFrom(
  words: readonly string[],
  options: AgentOptions & { readonly out?: string },
): Promise<LaunchedAgent> {
  if (words.length === 0) misuse("no agent is named; put its command after --, as in -- ./agent");
  // A results file holds the seed.
  const hidden = options.out === undefined ? [] : [options.out];
  const command = await launchAgent(words, { ...options, hidden });
  if (command.bundled) note(describeStandIn(words[0]));
  if (command.standIn) note(`Using your ${printable(command.standIn)} as ${words[0]}.`);
  return command;
}

function describeStandIn(name: string): string {
  const why = existsSync(name) ? "is not executable" : "does not exist";
  return `Using the bundled agent ${name}: ./${name} ${why}.`;
}

export function showAgentError(line: string): void {
  note(`agent: ${line}`);
}
