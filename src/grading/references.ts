/** This package's own players on a run's mazes: the baselines for points, and what copies are copies of. */
import { setImmediate as afterEvents } from "node:timers/promises";
import { BUNDLED_AGENTS } from "../maze/agent/bundled.js";
import { starterAgent } from "../maze/agent/starter.js";
import { judge, type Judging } from "../maze/judging/judge.js";
import { borrowedWorker } from "../maze/judging/loop.js";
import type { Agent } from "../maze/protocol/agent.js";
import { inProcess } from "../maze/referee/channel.js";
import { playGame } from "../maze/referee/match.js";
import type { Result } from "../maze/rules/result.js";

export const STARTER = "the starter";
export const STRONGEST = "the bundled escape2";

export const REFERENCES: ReadonlyMap<string, () => Agent> = new Map([
  [STARTER, starterAgent],
  ...Object.entries(BUNDLED_AGENTS).map(([name, agent]) => [`the bundled ${name}`, agent] as const),
]);

export async function playReference(
  newAgent: () => Agent,
  judging: Pick<Judging, "run" | "seeds"> & Partial<Judging>,
): Promise<Result[]> {
  const channel = inProcess(newAgent);
  // Games in process never wait, so give Ctrl-C and the students' agents their turn.
  const worker = borrowedWorker((setup, options) =>
    afterEvents().then(() => playGame(setup, channel, options)),
  );
  const games: Result[] = [];
  await judge([worker], {
    ...judging,
    onGame(seed, game) {
      games.push(game);
      judging.onGame?.(seed, game);
    },
  });
  return games;
}
