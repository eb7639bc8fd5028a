/** Lets a bundled agent play, notes what it thinks, and examines lost games. This runs in a worker. */
import { BUNDLED_AGENTS, type BundledName } from "../../maze/agent/bundled.js";
import type { Replay } from "../../maze/formats/replay.js";
import { mazeOf, type Setup } from "../../maze/formats/setup.js";
import { describeLoss, explainLoss, type Rescue } from "../../maze/judging/loss.js";
import type { AgentView } from "../../maze/protocol/agent.js";
import { inProcess } from "../../maze/referee/channel.js";
import { historyOf } from "../../maze/referee/history.js";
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

export interface ExplainedLoss {
  /** The cause, and then the last chance if there could be one. */
  readonly lines: readonly string[];
  readonly rescue?: Rescue;
}

/** The engine's public methods, which are all that a worker's proxy has. */
export type MazeEngine = Pick<LocalMazeEngine, keyof LocalMazeEngine>;

export class LocalMazeEngine {
  private match?: Match;
  private turns: Turn[] = [];

  /** Starts a new game in place of the current one. */
  begin(setup: Setup, name: BundledName): Promise<void> {
    const agent = BUNDLED_AGENTS[name]();
    const turns: Turn[] = (this.turns = []);
    this.match = new Match(
      mazeOf(setup),
      inProcess(() => agent),
      (reply) => turns.push({ reply, mind: agent.view?.() }),
    );
    return Promise.resolve();
  }

  /** Plays on until the game ends or has so many moves in all. */
  async playTo(moves: number): Promise<TurnBatch> {
    const { match, turns } = this;
    const result = await match?.playTo(moves);
    return { turns: turns.splice(0), fault: result?.fault };
  }

  explain(replay: Replay): Promise<ExplainedLoss | undefined> {
    const loss = explainLoss(historyOf(replay), replay.fault);
    return Promise.resolve(loss && { lines: describeLoss(loss), rescue: loss.rescue });
  }
}
