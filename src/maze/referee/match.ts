import { InputError } from "../../base/errors.js";
import { mazeOf, type Setup } from "../formats/setup.js";
import { makeBriefing } from "../protocol/briefing.js";
import { parseReply } from "../protocol/reply.js";
import { makeSight } from "../protocol/sight.js";
import { type Game, look, newGame, step } from "../rules/game.js";
import type { Maze } from "../rules/maze.js";
import { type Result, resultOf } from "../rules/result.js";
import { AgentFault, type Channel } from "./channel.js";

/** The lines that begin a maze. */
export function openingLines(maze: Maze): string[] {
  return ["- new maze", makeBriefing(maze)];
}

/** One game between the rules and an agent, which can be played a part at a time. */
export class Match {
  private game: Game;
  private fault: string | undefined;

  constructor(
    maze: Maze,
    private readonly channel: Channel,
    private readonly onMove?: (reply: string, game: Game) => void,
  ) {
    this.game = newGame(maze);
    for (const line of openingLines(maze)) channel.tell(line);
  }

  get result(): Result {
    return resultOf(this.game, this.fault);
  }

  /** Plays until the game ends, `moves` moves have been made in all, or the signal is aborted. */
  async playTo(moves: number, signal?: AbortSignal): Promise<Result> {
    while (this.fault === undefined && this.game.outcome === "playing") {
      if (this.game.moves >= moves || signal?.aborted) break;
      const sight = makeSight(look(this.game));
      try {
        const reply = await this.channel.ask(sight);
        this.game = step(this.game, parseReply(reply));
        this.onMove?.(reply, this.game);
      } catch (error) {
        this.fault = `move ${this.game.moves + 1}, sight line ${sight}: ${causeOf(error)}`;
        this.channel.reset();
      }
    }
    return this.result;
  }
}

function causeOf(error: unknown): string {
  if (error instanceof AgentFault) return `the agent ${error.message}`;
  if (error instanceof InputError) return `the agent's line ${error.message}`;
  throw error;
}

export interface PlayOptions {
  readonly maxMoves: number;
  readonly keepReplies?: boolean;
}

export interface Played extends Result {
  /** Empty unless `keepReplies` was set. */
  readonly replies: readonly string[];
}

export async function playGame(
  setup: Setup,
  channel: Channel,
  { maxMoves, keepReplies }: PlayOptions,
): Promise<Played> {
  const replies: string[] = [];
  const keep = keepReplies ? (reply: string): unknown => replies.push(reply) : undefined;
  return { ...(await new Match(mazeOf(setup), channel, keep).playTo(maxMoves)), replies };
}

/** Closes the channel after its last game, and marks that game broken if the agent replied too often. */
export async function closeAfter(last: Played, channel: Pick<Channel, "close">): Promise<Played> {
  const surplus = await channel.close();
  if (surplus === undefined || last.outcome === "broken") return last;
  return { ...last, outcome: "broken", fault: `by move ${last.moves}: the agent ${surplus}` };
}
