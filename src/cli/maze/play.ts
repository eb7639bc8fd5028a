import type { Command } from "commander";
import { fromSource, misuse } from "../../base/errors.js";
import {
  describeSetup,
  parseMazeCommand,
  type Setup,
  withChoices,
} from "../../maze/formats/setup.js";
import { describeLoss, explainLoss } from "../../maze/judging/loss.js";
import { DEFAULT_RUN } from "../../maze/judging/run.js";
import type { Style } from "../../maze/protocol/style.js";
import { historyOf } from "../../maze/referee/history.js";
import { closeAfter, playGame } from "../../maze/referee/match.js";
import type { Layout } from "../../maze/rules/layouts/layout.js";
import { sourceName } from "../../system/files/errors.js";
import type { ProcessOptions } from "../../agents/agent-process.js";
import { ProcessChannel } from "../../agents/process-channel.js";
import { wholeNumber } from "../arguments.js";
import { defineCommand, EXIT } from "../program.js";
import { note, print, printJson } from "../terminal.js";
import { readMazeFile } from "./files/maze-file.js";
import { checkReplayPath, saveReplay } from "./files/replay-file.js";
import {
  AGENT_HELP,
  agentFrom,
  checkSavable,
  layoutOption,
  monstersOption,
  MOST_SAVED_MOVES,
  showAgentError,
  withAgentOptions,
} from "./options.js";
import { onTerminal } from "./output/losses.js";
import { describeFault, paintResult } from "./output/summary.js";

interface Options extends ProcessOptions {
  readonly maze?: string;
  readonly monsters?: Style;
  readonly layout?: Layout;
  readonly maxMoves: number;
  readonly replay?: string;
  readonly json?: boolean;
}

export const command: Command = withAgentOptions(
  defineCommand(
    "play",
    "Play one maze with an agent.",
    'getaway play --maze "5 5 0 2 1234" --replay game.json -- escape2',
    "getaway play corridor.txt -- python3 agent.py",
  )
    .usage('(MAZEFILE | --maze "M J F R S") [options] -- AGENT...')
    .argument("[MAZEFILE]", "a drawn maze (default: standard input)")
    .argument("[AGENT...]", AGENT_HELP)
    .option("--maze <PARAMETERS>", "monsters, jugs, flask, refill and seed of a generated maze")
    .addOption(monstersOption())
    .addOption(layoutOption())
    .option("--max-moves <N>", "stop after this many moves", wholeNumber(0), DEFAULT_RUN.maxMoves)
    .option("--replay <FILE>", "save the game"),
)
  .option("--json", "print one line of JSON")
  .action((): Promise<void> => play(command.args, command.opts<Options>()));

async function play(words: string[], options: Options): Promise<void> {
  const { maxMoves, replay } = options;
  const files = words.slice(0, filesAmong(words, options));
  const agent = await agentFrom(words.slice(files.length), options);
  const setup = setupFrom(files, options);
  if (replay !== undefined) {
    checkSavable(maxMoves);
    checkReplayPath(replay);
  }

  const channel = new ProcessChannel(agent, {
    ...options,
    showError: showAgentError,
    keepErrors: replay !== undefined,
  });
  const keepReplies = maxMoves <= MOST_SAVED_MOVES;
  const played = await playGame(setup, channel, { maxMoves, keepReplies });
  const game = await closeAfter(played, channel);
  const { outcome, moves, fault, replies } = game;
  if (fault !== undefined) {
    note(describeFault(describeSetup(setup, sourceName(files[0] ?? "-")), fault));
    process.exitCode = EXIT.checkFailed;
  }
  const explaining = outcome !== "escaped" && (options.json || onTerminal());
  const loss = explaining ? explainLoss(historyOf({ ...setup, replies }), fault) : undefined;
  if (options.json) {
    const { cause, rescue, proven } = loss ?? {};
    const lastChance = rescue && { move: rescue.move, reply: rescue.replies[0], proven };
    printJson({ version: 1, outcome, moves, fault, cause, lastChance });
  } else print([paintResult(game), ...(loss ? describeLoss(loss) : [])].join("\n"));
  if (replay !== undefined) saveReplay(replay, setup, game);
}

/** How many words come before the agent's. The parser drops the `--`, so we look for it again. */
function filesAmong(words: readonly string[], { maze }: Options): number {
  const dashes = process.argv.indexOf("--");
  if (dashes >= 0) return Math.max(0, words.length - (process.argv.length - dashes - 1));
  return maze === undefined ? 1 : 0;
}

function setupFrom(files: readonly string[], { maze, monsters: style, layout }: Options): Setup {
  const sources = files.length + (maze === undefined ? 0 : 1);
  if (sources > 1 || (sources === 0 && process.stdin.isTTY))
    misuse('name one maze: a maze file, or --maze "M J F R S" in quotes');
  const setup =
    maze === undefined
      ? { maze: readMazeFile(files[0] ?? "-") }
      : fromSource("--maze", () => parseMazeCommand(maze));
  return withChoices(setup, { style, layout });
}
