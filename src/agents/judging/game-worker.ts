/** Plays one game with a bundled agent, on a worker thread. */
import { BUNDLED_AGENTS, type BundledName } from "../../maze/agent/bundled.js";
import { inProcess } from "../../maze/referee/channel.js";
import { type Played, playGame, type PlayOptions } from "../../maze/referee/match.js";
import type { Setup } from "../../maze/formats/setup.js";

export interface MazeTask {
  readonly agent: BundledName;
  readonly setup: Setup;
  readonly options: PlayOptions;
}

export default function play({ agent, setup, options }: MazeTask): Promise<Played> {
  return playGame(setup, inProcess(BUNDLED_AGENTS[agent]), options);
}
