import { join } from "node:path";
import { Option } from "commander";
import { Losses } from "../../maze/judging/losses.js";
import { seedsOf, setupOf, type Shard, sizeOf, WHOLE } from "../../maze/judging/run.js";
import { NO_GAMES, withGame } from "../../maze/judging/statistics.js";
import { DEFAULT_LAYOUT } from "../../maze/rules/layouts/layout.js";
import { onFile } from "../../system/files/errors.js";
import { checkWritableIn } from "../../system/files/overwrite.js";
import { makeFolder } from "../../system/files/write.js";
import { hashOfAgent } from "../../agents/judging/agent-hash.js";
import { appendResult, openResults } from "../../agents/judging/results-file.js";
import { defineCommand } from "../program.js";
import { saveReplay } from "./files/replay-file.js";
import { readSavedMazes } from "./files/retry-folder.js";
import {
  AGENT_HELP,
  agentFrom,
  checkOut,
  checkSavable,
  runFrom,
  type RunOptions,
  shardOption,
  totalTimeOption,
  withRunOptions,
} from "./options.js";
import { printLosses } from "./output/losses.js";
import { concludeRun } from "./output/summary.js";
import { retry } from "./retry.js";
import { runGames } from "./run-games.js";

interface Options extends RunOptions {
  readonly shard?: Shard;
  readonly out?: string;
  readonly resume?: boolean;
  readonly saveFailures?: string;
  readonly retry?: string;
}

export const command = withRunOptions(
  defineCommand(
    "judge",
    "Play many mazes with an agent, and total the games.",
    "getaway judge --jobs 2 -- escape2",
    "getaway judge --seed 73105 --shard 2/8 --out part2.jsonl -- python3 agent.py",
  )
    .usage("[options] -- AGENT...")
    .argument("[AGENT...]", AGENT_HELP),
)
  .addOption(totalTimeOption())
  .addOption(shardOption())
  .option("--out <FILE>", "write each game as a line of JSON, for getaway report")
  .option("--resume", "go on with the run in the --out file")
  .option("--save-failures <DIR>", "save a replay of each maze that is not escaped")
  .addOption(
    new Option("--retry <DIR>", "play the mazes of the replays in DIR again").conflicts([
      "set",
      "mazes",
      "seed",
      "monsters",
      "layout",
      "shard",
      "out",
      "resume",
    ]),
  )
  .action(judge);

async function judge(words: string[], options: Options): Promise<void> {
  const { shard = WHOLE, out, saveFailures, moveTime, startTime } = options;
  const run = runFrom(options);
  const saved = options.retry === undefined ? undefined : readSavedMazes(options.retry);
  checkOutputs(options);
  const agent = await agentFrom(words, options);
  if (saved) {
    process.exitCode = await retry(agent, saved, options);
    return;
  }
  const agentHash = out === undefined ? "" : hashOfAgent(agent);
  const origin = {
    shard: `${shard.index}/${shard.count}`,
    run: { agent: words, bundled: agent.bundled, ...run, moveTime, startTime, agentHash },
  };
  const earlier = out === undefined ? [] : await openResults(out, origin, options.resume ?? false);
  const played = new Set(earlier.map((game) => game.seed));
  let totals = earlier.reduce(withGame, NO_GAMES);
  const losses = new Losses();

  await runGames(agent, options, {
    run,
    part: { seeds: without(played, seedsOf(run, shard)), size: sizeOf(run, shard) - played.size },
    keepReplies: saveFailures !== undefined,
    onGame(seed, game) {
      totals = withGame(totals, game);
      losses.add(setupOf(run, seed), game.cause);
      // Save the replay first: --resume skips recorded games, so a kill in between would lose it.
      if (saveFailures !== undefined && game.outcome !== "escaped") {
        const layout = run.layout === DEFAULT_LAYOUT ? "" : `${run.layout}-`;
        const name = `${run.set}-${layout}${run.monsters}-${seed}.json`;
        saveReplay(join(saveFailures, name), setupOf(run, seed), game);
      }
      if (out !== undefined) appendResult(out, { ...game, ...origin, seed });
    },
  });
  // Results files hold no causes, and a resumed run must print the same JSON as an unbroken one.
  const more = out === undefined ? { losses: losses.counts() } : {};
  process.exitCode = concludeRun({ run, totals, whole: shard.count === 1 }, options.json, more);
  if (!options.json) printLosses(losses, played.size > 0 ? "Losses since resuming:" : undefined);
}

function checkOutputs({ out, resume, saveFailures, maxMoves }: Options): void {
  checkOut(out, resume);
  if (saveFailures === undefined) return;
  checkSavable(maxMoves);
  onFile("write", saveFailures, () => makeFolder(saveFailures));
  checkWritableIn(saveFailures, (name) => /-\d+\.json$/.test(name));
}

function* without(unwanted: ReadonlySet<number>, seeds: Iterable<number>): Generator<number> {
  for (const seed of seeds) if (!unwanted.has(seed)) yield seed;
}
