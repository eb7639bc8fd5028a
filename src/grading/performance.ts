/** What is kept of one submission's games on a run. */
import { createHash } from "node:crypto";
import type { Replay } from "../maze/formats/replay.js";
import { describeSetup } from "../maze/formats/setup.js";
import { isOutOfTime, type Judging } from "../maze/judging/judge.js";
import { Losses } from "../maze/judging/losses.js";
import { type Run, seedsOf, setupOf } from "../maze/judging/run.js";
import { NO_GAMES, withGame } from "../maze/judging/statistics.js";
import type { Played } from "../maze/referee/match.js";
import type { Result } from "../maze/rules/result.js";

const ERROR_LINES_KEPT = 100;
const FIRST_GAMES_KEPT = 20;
/** The first losses are kept, and beyond them the first of each cause. */
const FIRST_LOSSES_KEPT = 3;

export interface LostGame {
  readonly seed: number;
  readonly replay: Replay;
}

export class Performance {
  totals = NO_GAMES;
  readonly results: Result[] = [];
  readonly losses = new Losses();
  /** The game that ran out of time, or else the first broken one: its maze, and the whole message. */
  fault: string | undefined;
  isOutOfTime = false;
  readonly firstGames: Replay[] = [];
  readonly lostGames: LostGame[] = [];
  /** The last lines of standard error. */
  readonly errors: string[] = [];
  private readonly moves = createHash("sha256");
  private readonly causesKept = new Set<string>();

  constructor(readonly run: Run) {}

  /** Has all of the run's games added. */
  get judging(): Judging {
    const { run } = this;
    return {
      run,
      seeds: seedsOf(run),
      keepReplies: true,
      onGame: (seed, game) => this.add(seed, game),
    };
  }

  readonly hearError = (line: string): boolean => {
    if (this.errors.push(line) > ERROR_LINES_KEPT) this.errors.shift();
    return false;
  };

  add(seed: number, game: Played): void {
    const setup = setupOf(this.run, seed);
    const { outcome, moves, cause, fault, replies, stderr } = game;
    const replay = { ...setup, replies, fault, stderr };
    this.totals = withGame(this.totals, game);
    this.results.push({ outcome, moves });
    this.losses.add(setup, cause);
    if (isOutOfTime(game)) [this.isOutOfTime, this.fault] = [true, undefined];
    if (this.firstGames.length < FIRST_GAMES_KEPT) this.firstGames.push(replay);
    if (fault !== undefined) this.fault ??= `${describeSetup(setup)}, ${fault}`;
    else this.moves.update(`${seed} ${replies.map(withoutNote).join()}\n`);
    const kind = cause ?? outcome;
    const isWanted = this.lostGames.length < FIRST_LOSSES_KEPT || !this.causesKept.has(kind);
    if (outcome === "escaped" || replies.length === 0 || !isWanted) return;
    this.causesKept.add(kind);
    this.lostGames.push({ seed, replay });
  }

  /** Empty if every game was broken. */
  movesHash(): string {
    const { mazes, broken } = this.totals;
    return mazes === broken ? "" : this.moves.copy().digest("hex").slice(0, 32);
  }
}

/** Debugging text is easily changed, so it is left out when moves are compared. */
function withoutNote(reply: string): string | undefined {
  return /^(?:\d+[NESW])?[NESW]/.exec(reply)?.[0];
}
