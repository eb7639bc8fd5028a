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

/** A stored state, the replies that follow it, and the square that each led to. */
interface Checkpoint {
  readonly start: Game;
  readonly replies: string[];
  readonly squares: Square[];
}

/** A game after some move, and the lines of that move. The start of a game has none. */
export interface Frame {
  readonly game: Game;
  readonly sight?: string;
  readonly reply?: string;
}

/** The moves of one game, any of which can be shown again without asking the agent. */
export class History {
  private readonly checkpoints: Checkpoint[];
  private newest: Game;
  private forgotten = false;

  /** Once it holds more than `capacity` moves, it forgets the oldest. */
  constructor(
    start: Game,
    private readonly capacity = Infinity,
    readonly errors = new ErrorRecord(),
  ) {
    this.newest = start;
    this.checkpoints = [{ start, replies: [], squares: [] }];
  }

  get latest(): Game {
    return this.newest;
  }

  /** The first move that can still be shown. */
  get earliest(): number {
    return this.checkpoints[0].start.moves + (this.forgotten ? 1 : 0);
  }

  /** Adds a move. Pass the game that it leads to if you have it; a bad reply throws `InputError`. */
  record(reply: string, next = step(this.newest, parseReply(reply))): void {
    if (this.newest.outcome !== "playing") throw new RangeError("the game is over");
    const { checkpoints } = this;
    if (checkpoints[checkpoints.length - 1].replies.length === CHECKPOINT_MOVES) {
      checkpoints.push({ start: this.newest, replies: [], squares: [] });
      if ((checkpoints.length - 2) * CHECKPOINT_MOVES > this.capacity) {
        checkpoints.shift();
        this.forgotten = true;
      }
    }
    const { replies, squares } = checkpoints[checkpoints.length - 1];
    replies.push(reply);
    squares.push(next.you);
    this.newest = next;
  }

  /** The frame after `move` moves, from `earliest` to `latest.moves`. */
  frame(move: number): Frame {
    if (!(move >= this.earliest && move <= this.newest.moves)) {
      throw new RangeError(`move ${move} is not in the history`);
    }
    const first = this.checkpoints[0].start;
    if (move === first.moves) return { game: first };
    const index = move - first.moves - 1;
    const { start, replies } = this.checkpoints[Math.floor(index / CHECKPOINT_MOVES)];
    const before = replies
      .slice(0, index % CHECKPOINT_MOVES)
      .map(parseReply)
      .reduce(step, start);
    const reply = replies[index % CHECKPOINT_MOVES];
    return { game: step(before, parseReply(reply)), sight: makeSight(look(before)), reply };
  }

  /** The squares stood on up to and including `move`, oldest first, as far back as they are held. */
  path(move: number): Square[] {
    const first = this.checkpoints[0].start;
    const squares = this.checkpoints.flatMap((checkpoint) => checkpoint.squares);
    return [first.you].concat(squares.slice(0, move - first.moves));
  }

  /** Every reply that is still held, oldest first. */
  replies(): string[] {
    return this.checkpoints.flatMap((checkpoint) => checkpoint.replies);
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
