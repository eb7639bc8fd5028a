/** Lets a bundled agent play, and notes what it thinks. This runs in a worker. */
import { BUNDLED_AGENTS, type BundledName } from "../../maze/agent/bundled.js";
import { mazeOf, type Setup } from "../../maze/formats/setup.js";
import type { AgentView } from "../../maze/protocol/agent.js";
import { inProcess } from "../../maze/referee/channel.js";
import { Match } from "../../maze/referee/match.js";

export interface Turn {
  readonly reply: string;
  /** What the agent knew when it gave this reply, if it tells. */
  readonly mind?: AgentView;
}

export interface TurnBatch {
  readonly turns: readonly Turn[];
  readonly fault?: string;
}

/** The engine's public methods, which are all that a worker's proxy has. */
export type MazeEngine = Pick<LocalMazeEngine, keyof LocalMazeEngine>;

export class LocalMazeEngine {
  private match?: Match;
  private turns: Turn[] = [];

  /** Starts a new game in place of the current one. */
  begin(setup: Setup, name: BundledName): Promise<void> {
    const agent = BUNDLED_AGENTS[name]();
    this.match = new Match(
      mazeOf(setup),
      inProcess(() => agent),
      (reply) => this.turns.push({ reply, mind: agent.view?.() }),
    );
    return Promise.resolve();
  }

  /** Plays on until the game ends or has so many moves in all. */
  async playTo(moves: number): Promise<TurnBatch> {
    const result = await this.match?.playTo(moves);
    return { turns: this.turns.splice(0), fault: result?.fault };
  }
}
