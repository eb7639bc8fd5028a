/** Plays one game with a bundled agent, on a worker thread. */
import { BUNDLED_AGENTS, type BundledName } from "../../maze/agent/bundled.js";
import { inProcess } from "../../maze/session/channel.js";
import { type Played, playGame, type PlayOptions } from "../../maze/session/match.js";
import type { Setup } from "../../maze/session/setup.js";

export interface MazeTask {
  readonly agent: BundledName;
  readonly setup: Setup;
  readonly options: PlayOptions;
}

export default function play({ agent, setup, options }: MazeTask): Promise<Played> {
  return playGame(setup, inProcess(BUNDLED_AGENTS[agent]), options);
}
