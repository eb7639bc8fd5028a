/** Judges a run, as the commands `judge`, `compare` and `grade` do. */
import type { Setup } from "../formats/setup.js";
import type { Played } from "../referee/match.js";
import type { Result } from "../rules/result.js";
import { BROKEN_LIMIT, type GameWorker, playSet } from "./loop.js";
import { type Run, setupOf } from "./run.js";
import { chargedMoves } from "./score.js";

export interface Judging {
  readonly run: Run;
  readonly seeds: Iterable<number>;
  /** Gives mazes other than the run's. `seeds` are then only their numbers. */
  readonly setupFor?: (seed: number) => Setup;
  readonly keepReplies?: boolean;
  /** For one worker: the run ends as soon as its `chargedMoves` are more than this. */
  readonly moveLimit?: number;
  /** Called in the order of `seeds`, however many workers there are. A lost game has its `cause`. */
  readonly onGame: (seed: number, game: Played) => void;
}

const OUT_OF_TIME = "the agent was too slow for the total time";

/** What becomes of the game under way when an agent's total time is over. It ends the run. */
export function outOfTime(seconds: number): Played {
  const fault = `${OUT_OF_TIME} of ${seconds} s (--total-time)`;
  return { outcome: "broken", moves: 0, fault, replies: [] };
}

export function isOutOfTime({ fault }: Result): boolean {
  return fault?.startsWith(OUT_OF_TIME) ?? false;
}

/** Plays every seed and closes the workers. Returns false if broken games or a limit ended the run. */
export async function judge(workers: readonly GameWorker[], judging: Judging): Promise<boolean> {
  const {
    run,
    seeds,
    keepReplies,
    moveLimit = Infinity,
    onGame,
    setupFor = (seed): Setup => setupOf(run, seed),
  } = judging;
  function* numbered(): Generator<Setup & { number: number }> {
    for (const number of seeds) yield { ...setupFor(number), number };
  }
  const { stop } = await playSet(workers, {
    setups: numbered(),
    policy: {
      // A game may use one move too many, so that an overrun shows.
      maxMoves: (totals) => Math.min(run.maxMoves, moveLimit - chargedMoves(run, totals) + 1),
      stopAfter({ game, totals, brokenInRow }) {
        if (brokenInRow >= BROKEN_LIMIT || isOutOfTime(game)) return "broken";
        return chargedMoves(run, totals) > moveLimit ? "out-of-moves" : undefined;
      },
    },
    keepReplies,
    findCause: true,
    onGame: ({ number }, game) => onGame(number, game),
  });
  return stop === undefined;
}
