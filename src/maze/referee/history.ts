import { fromSource, InputError } from "../../base/errors.js";
import type { Replay } from "../formats/replay.js";
import { mazeOf } from "../formats/setup.js";
import { parseReply } from "../protocol/reply.js";
import { makeSight } from "../protocol/sight.js";
import { type Game, look, newGame, step } from "../rules/game.js";
import type { Square } from "../rules/maze.js";
import { ErrorRecord } from "./error-record.js";

/** The moves between checkpoints. Any other state is recomputed from the checkpoint before it. */
const CHECKPOINT_MOVES = 64;

/** A game after some move, and the lines of that move. The start of a game has none. */
export interface Frame {
  readonly game: Game;
  readonly sight?: string;
  readonly reply?: string;
}

/** The moves of one game, any of which can be shown again without asking the agent. */
export class History {
  latest: Game;
  /** Every reply that is still held, oldest first. */
  readonly replies: string[] = [];
  /** The square that each of them led to. */
  private readonly squares: Square[] = [];
  /** The game before the first of them, and after each `CHECKPOINT_MOVES` more. */
  private readonly checkpoints: Game[];

  /** Once it holds more than `capacity` moves, it forgets the oldest. */
  constructor(
    private readonly start: Game,
    private readonly capacity = Infinity,
    readonly errors = new ErrorRecord(),
  ) {
    this.latest = start;
    this.checkpoints = [start];
  }

  /** The first move that can still be shown. */
  get earliest(): number {
    return this.checkpoints[0].moves + (this.checkpoints[0] === this.start ? 0 : 1);
  }

  /** Adds a move. Pass the game that it leads to if you have it; a bad reply throws `InputError`. */
  record(reply: string, next = step(this.latest, parseReply(reply))): void {
    if (this.latest.outcome !== "playing") throw new RangeError("the game is over");
    this.latest = next;
    this.squares.push(next.you);
    if (this.replies.push(reply) % CHECKPOINT_MOVES === 0) this.checkpoints.push(next);
    // To forget a tenth at a time spares moving all the rest at every checkpoint.
    if (this.replies.length < 1.1 * this.capacity + CHECKPOINT_MOVES) return;
    const count = Math.floor((this.replies.length - this.capacity - 1) / CHECKPOINT_MOVES);
    this.checkpoints.splice(0, count);
    for (const list of [this.replies, this.squares]) list.splice(0, count * CHECKPOINT_MOVES);
  }

  /** The frame after `move` moves, from `earliest` to `latest.moves`. */
  frame(move: number): Frame {
    if (!(move >= this.earliest && move <= this.latest.moves)) {
      throw new RangeError(`move ${move} is not in the history`);
    }
    const index = move - this.checkpoints[0].moves - 1;
    if (index < 0) return { game: this.start };
    const checkpoint = Math.floor(index / CHECKPOINT_MOVES);
    const since = this.replies.slice(checkpoint * CHECKPOINT_MOVES, index).map(parseReply);
    const [before, reply] = [since.reduce(step, this.checkpoints[checkpoint]), this.replies[index]];
    return { game: step(before, parseReply(reply)), sight: makeSight(look(before)), reply };
  }

  /** The squares stood on up to and including `move`, oldest first, as far back as they are held. */
  path(move: number): Square[] {
    const [first] = this.checkpoints;
    return [first.you].concat(this.squares.slice(0, move - first.moves));
  }
}

/** Plays a replay through. Throws `InputError` if its maze or a reply is invalid. */
export function historyOf(replay: Replay): History {
  const start = newGame(fromSource("its maze", () => mazeOf(replay)));
  const history = new History(start, Infinity, new ErrorRecord(replay.stderr));
  replay.replies.forEach((reply, index) => {
    if (history.latest.outcome !== "playing") {
      const message = `the game is over after move ${index}, but more replies follow`;
      throw new InputError("replay", message);
    }
    fromSource(`move ${index + 1}`, () => history.record(reply));
  });
  return history;
}
