/** What is kept of one submission's games, in constant memory. */
import { createHash } from "node:crypto";
import type { Replay } from "../../maze/formats/replay.js";
import { describeSetup } from "../../maze/formats/setup.js";
import { Losses } from "../../maze/judging/losses.js";
import { type Run, setupOf } from "../../maze/judging/run.js";
import { NO_GAMES, withGame } from "../../maze/judging/statistics.js";
import type { Played } from "../../maze/referee/match.js";
import { GAMES_COMPARED, hashOfMoves } from "./references.js";

const ERROR_LINES_KEPT = 100;
/** The first losses are kept, and beyond them the first of each cause. */
const FIRST_LOSSES_KEPT = 3;

export interface LostGame {
  readonly seed: number;
  readonly replay: Replay;
}

export class Performance {
  totals = NO_GAMES;
  readonly losses = new Losses();
  /** The first broken game: its maze, and the whole message. */
  fault: string | undefined;
  readonly lostGames: LostGame[] = [];
  /** The hashes of the moves of the first unbroken games, by seed. */
  readonly firstGames = new Map<number, string>();
  /** The last lines of standard error. */
  readonly errors: string[] = [];
  private readonly moves = createHash("sha256");
  private readonly causesKept = new Set<string>();

  constructor(private readonly run: Run) {}

  hearError(line: string): void {
    if (this.errors.push(line) > ERROR_LINES_KEPT) this.errors.shift();
  }

  add(seed: number, game: Played): void {
    const setup = setupOf(this.run, seed);
    const { outcome, cause, fault, replies, stderr } = game;
    this.totals = withGame(this.totals, game);
    this.losses.add(setup, cause);
    if (fault !== undefined) this.fault ??= `${describeSetup(setup)}, ${fault}`;
    else {
      const hash = hashOfMoves(game);
      this.moves.update(`${seed} ${hash}`);
      if (this.firstGames.size < GAMES_COMPARED) this.firstGames.set(seed, hash);
    }
    const kind = cause ?? outcome;
    const isWanted = this.lostGames.length < FIRST_LOSSES_KEPT || !this.causesKept.has(kind);
    if (outcome === "escaped" || replies.length === 0 || !isWanted) return;
    this.causesKept.add(kind);
    this.lostGames.push({ seed, replay: { ...setup, replies, fault, stderr } });
  }

  /** Empty if every game was broken. */
  movesHash(): string {
    return this.firstGames.size === 0 ? "" : this.moves.copy().digest("hex").slice(0, 32);
  }
}
