import { InputError } from "../../base/errors.js";
import { mazeOf, type Setup } from "../formats/setup.js";
import { makeBriefing } from "../protocol/briefing.js";
import { parseReply } from "../protocol/reply.js";
import { makeSight } from "../protocol/sight.js";
import { type Game, look, newGame, step } from "../rules/game.js";
import type { Maze, Square } from "../rules/maze.js";
import { type Result, resultOf } from "../rules/result.js";
import { type Cause, causeOfLoss } from "./cause.js";
import { AgentFault, type Channel } from "./channel.js";
import { type ErrorLines, ErrorRecord } from "./error-record.js";

/** The lines that begin a maze. */
export function openingLines(maze: Maze): string[] {
  return ["- new maze", makeBriefing(maze)];
}

/** One game between the rules and an agent, which can be played a part at a time. */
export class Match {
  readonly errors = new ErrorRecord();
  private game: Game;
  /** The game one move earlier. */
  private before: Game;
  private readonly visited: Set<Square>;
  private fault: string | undefined;

  constructor(
    maze: Maze,
    private readonly channel: Channel,
    private readonly onMove?: (reply: string, game: Game) => void,
  ) {
    this.game = this.before = newGame(maze);
    this.visited = new Set([maze.start]);
    for (const line of openingLines(maze)) channel.tell(line);
  }

  get result(): Result {
    return resultOf(this.game, this.fault);
  }

  /** Why the game is lost, if it ends here. */
  get cause(): Cause | undefined {
    if (this.fault !== undefined) return undefined;
    return causeOfLoss(this.before, this.game, this.visited.size);
  }

  /** Plays until the game ends, `moves` moves have been made in all, or the signal is aborted. */
  async playTo(moves: number, signal?: AbortSignal): Promise<Result> {
    while (this.fault === undefined && this.game.outcome === "playing") {
      if (this.game.moves >= moves || signal?.aborted) break;
      const sight = makeSight(look(this.game));
      const move = this.game.moves + 1;
      try {
        const reply = await this.channel.ask(sight);
        this.before = this.game;
        this.game = step(this.game, parseReply(reply));
        this.visited.add(this.game.you);
        this.onMove?.(reply, this.game);
      } catch (error) {
        this.fault = `move ${move}, sight line ${sight}: ${describeError(error)}`;
        this.channel.reset();
      }
      if (this.channel.takeErrors) this.errors.add(move, this.channel.takeErrors());
    }
    return this.result;
  }
}

function describeError(error: unknown): string {
  if (error instanceof AgentFault) return `the agent ${error.message}`;
  if (error instanceof InputError) return `the agent's line ${error.message}`;
  throw error;
}

export interface PlayOptions {
  readonly maxMoves: number;
  readonly keepReplies?: boolean;
  readonly findCause?: boolean;
}

export interface Played extends Result {
  /** Empty unless `keepReplies` was set. */
  readonly replies: readonly string[];
  /** Absent unless `keepReplies` was set and the channel kept some. */
  readonly stderr?: ErrorLines;
  /** Why it was lost. Absent unless `findCause` was set. */
  readonly cause?: Cause;
}

export async function playGame(
  setup: Setup,
  channel: Channel,
  { maxMoves, keepReplies, findCause }: PlayOptions,
): Promise<Played> {
  const replies: string[] = [];
  const keep = keepReplies ? (reply: string): unknown => replies.push(reply) : undefined;
  const match = new Match(mazeOf(setup), channel, keep);
  const played = { ...(await match.playTo(maxMoves)), replies };
  const cause = findCause ? match.cause : undefined;
  const stderr = keepReplies ? match.errors.lines() : undefined;
  return { ...played, ...(cause && { cause }), ...(stderr && { stderr }) };
}

/** Closes the channel after its last game, and marks that game broken if the agent replied too often. */
export async function closeAfter(last: Played, channel: Pick<Channel, "close">): Promise<Played> {
  const surplus = await channel.close();
  if (surplus === undefined || last.outcome === "broken") return last;
  const fault = `by move ${last.moves}: the agent ${surplus}`;
  return { ...last, outcome: "broken", fault, cause: undefined };
}
