/** `judge --retry`: plays the mazes of saved games again. */
import { join } from "node:path";
import { printable } from "../../base/text.js";
import { CAUSE_NAMES } from "../../maze/judging/loss.js";
import { Losses } from "../../maze/judging/losses.js";
import { NO_GAMES, withGame } from "../../maze/judging/statistics.js";
import type { AgentCommand } from "../../agents/agent-lookup.js";
import { print } from "../terminal.js";
import { saveReplay } from "./files/replay-file.js";
import type { SavedMaze } from "./files/retry-folder.js";
import { runFrom, type RunOptions } from "./options.js";
import { concludeRun, describeResult } from "./output/summary.js";
import { runGames } from "./run-games.js";

/** Lists the mazes that are still lost, then the totals, and gives the exit code. */
export async function retry(
  agent: AgentCommand,
  mazes: readonly SavedMaze[],
  options: RunOptions & { readonly saveFailures?: string },
): Promise<number> {
  const { saveFailures, json } = options;
  const run = { ...runFrom(options), mazes: mazes.length };
  const losses = new Losses();
  const lost: string[] = [];
  const lines: string[] = [];
  let totals = NO_GAMES;
  await runGames(agent, options, {
    run,
    part: { seeds: mazes.keys(), size: mazes.length },
    setupFor: (index) => mazes[index].setup,
    keepReplies: saveFailures !== undefined,
    onGame(index, game) {
      const { name, setup } = mazes[index];
      totals = withGame(totals, game);
      if (game.outcome === "escaped") return;
      losses.add(setup, game.cause);
      lost.push(name);
      const cause = game.cause ? `, ${CAUSE_NAMES[game.cause]}` : "";
      lines.push(`${printable(name)}: ${describeResult(game)}${cause}`);
      if (saveFailures !== undefined) saveReplay(join(saveFailures, name), setup, game);
    },
  });
  if (!json) lines.forEach(print);
  return concludeRun({ run, totals, whole: false }, json, { losses: losses.counts(), lost });
}
