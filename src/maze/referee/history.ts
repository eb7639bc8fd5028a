import { parseReply } from "../protocol/reply.js";
import { makeSight } from "../protocol/sight.js";
import { type Game, look, step } from "../rules/game.js";

/** A game is kept every so many moves; those between are played again from their replies. */
const STRETCH = 64;

interface Stretch {
  readonly start: Game;
  readonly replies: string[];
}

/** A game after some move, and the lines of that move. The start of a game has none. */
export interface Frame {
  readonly game: Game;
  readonly sight?: string;
  readonly reply?: string;
}

/** The moves of one game, any of which can be shown again without asking the agent. */
export class History {
  private readonly stretches: Stretch[];
  private newest: Game;
  private forgotten = false;

  /** Once it holds more than `capacity` moves, it forgets the oldest. */
  constructor(
    start: Game,
    private readonly capacity = Infinity,
  ) {
    this.newest = start;
    this.stretches = [{ start, replies: [] }];
  }

  get latest(): Game {
    return this.newest;
  }

  /** The first move that can still be shown. */
  get earliest(): number {
    return this.stretches[0].start.moves + (this.forgotten ? 1 : 0);
  }

  /** Adds a move. Pass the game that it leads to if you have it; a bad reply throws `InputError`. */
  record(reply: string, next = step(this.newest, parseReply(reply))): void {
    if (this.newest.outcome !== "playing") throw new RangeError("the game is over");
    const { stretches } = this;
    if (stretches[stretches.length - 1].replies.length === STRETCH) {
      stretches.push({ start: this.newest, replies: [] });
      if ((stretches.length - 2) * STRETCH > this.capacity) {
        stretches.shift();
        this.forgotten = true;
      }
    }
    stretches[stretches.length - 1].replies.push(reply);
    this.newest = next;
  }

  /** The frame after `move` moves, from `earliest` to `latest.moves`. */
  frame(move: number): Frame {
    if (!(move >= this.earliest && move <= this.newest.moves)) {
      throw new RangeError(`move ${move} is not in the history`);
    }
    const first = this.stretches[0].start;
    if (move === first.moves) return { game: first };
    const index = move - first.moves - 1;
    const { start, replies } = this.stretches[Math.floor(index / STRETCH)];
    const before = replies
      .slice(0, index % STRETCH)
      .map(parseReply)
      .reduce(step, start);
    const reply = replies[index % STRETCH];
    return { game: step(before, parseReply(reply)), sight: makeSight(look(before)), reply };
  }

  /** Every reply that is still held, oldest first. */
  replies(): string[] {
    return this.stretches.flatMap((stretch) => stretch.replies);
  }
}
