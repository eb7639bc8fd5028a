import type { Cause } from "../../../maze/referee/cause.js";
import { History } from "../../../maze/referee/history.js";
import { Match } from "../../../maze/referee/match.js";
import { newGame } from "../../../maze/rules/game.js";
import type { Maze } from "../../../maze/rules/maze.js";
import type { Result } from "../../../maze/rules/result.js";
import { EXIT } from "../../program.js";
import { describeFault } from "../output/summary.js";
import type { AgentSession } from "./agent-session.js";
import { warn } from "./screen.js";
import type { SteppedGame } from "./stepper.js";

/** Moves that `b` can reach. It is above any set's limit, and bounds the memory of an endless game. */
const KEPT_MOVES = 250_000;
/** After Ctrl-C, an agent that is still thinking this long is stopped. */
const GRACE_MILLISECONDS = 500;

/** A game with a running agent. */
export class LiveGame implements SteppedGame {
  readonly history: History;
  private readonly match: Match;
  private abandoned = false;

  constructor(
    maze: Maze,
    private readonly name: string,
    private readonly agent: AgentSession,
  ) {
    this.match = new Match(maze, agent.channel, (reply, game) => this.history.record(reply, game));
    this.history = new History(newGame(maze), KEPT_MOVES, this.match.errors);
  }

  get cause(): Cause | undefined {
    return this.match.cause;
  }

  ending(): Result | undefined {
    const { result } = this.match;
    return result.outcome === "playing" && !this.abandoned ? undefined : result;
  }

  /** Ends the game where it stands. What has been played can still be shown. */
  abandon(): void {
    this.abandoned = true;
  }

  async reach(move: number, signal: AbortSignal): Promise<Result> {
    if (this.ending()) return this.match.result;
    let timer: NodeJS.Timeout | undefined;
    const stopAfterGrace = (): void => {
      timer = setTimeout(() => this.agent.channel.reset(), GRACE_MILLISECONDS);
    };
    signal.addEventListener("abort", stopAfterGrace);
    const result = await this.match.playTo(move, signal);
    signal.removeEventListener("abort", stopAfterGrace);
    clearTimeout(timer);
    if (result.fault !== undefined) {
      // The move that broke has no frame to show its standard error in.
      const unseen = this.agent.framed ? this.history.errors.at(result.moves + 1) : [];
      for (const line of unseen) warn(`agent: ${line}`);
      warn(describeFault(this.name, result.fault));
      process.exitCode = EXIT.checkFailed;
    }
    return result;
  }
}
