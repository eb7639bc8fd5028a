import type { BundledName } from "../../../maze/agent/bundled.js";
import { DEFAULT_RUN } from "../../../maze/judging/run.js";
import type { MazeEngine } from "../../workers/maze-engine.js";
import type { Recording } from "./recording.js";

/** As for `getaway play`. It also bounds memory, since each move keeps a copy of the agent's map. */
const MOST_MOVES = DEFAULT_RUN.maxMoves;
/** Few enough that playback starts at once, and that the worker soon turns to another maze. */
const BATCH_MOVES = 100;

/** Has the worker play and examine games. The worker starts when it is first needed. */
export class Runner {
  private started?: MazeEngine;
  /** The game in the worker. */
  private current?: Recording;

  constructor(private readonly startEngine: () => MazeEngine) {}

  private get engine(): MazeEngine {
    return (this.started ??= this.startEngine());
  }

  /** Lets an agent play an empty recording to its end. Returns false if another game took its place. */
  async play(game: Recording, agent: BundledName): Promise<boolean> {
    this.current = game;
    game.growing.value = true;
    try {
      await this.engine.begin(game.setup, agent);
      for (let moves = BATCH_MOVES; this.current === game; moves += BATCH_MOVES) {
        game.extend(await this.engine.playTo(moves));
        if (game.isOver || moves >= MOST_MOVES) return true;
      }
      return false;
    } finally {
      game.growing.value = false;
    }
  }

  /** Finds out why a game was lost, if it was. */
  async explain(game: Recording): Promise<void> {
    if (game.fault.peek() !== undefined || game.history.latest.outcome === "escaped") return;
    game.loss.value = await this.engine.explain(game.replay());
  }
}
