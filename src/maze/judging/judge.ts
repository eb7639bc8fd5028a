/** Judges a run, as the commands `judge`, `compare` and `grade` do. */
import type { Played } from "../referee/match.js";
import { BROKEN_LIMIT, type GameWorker, playSet } from "./loop.js";
import { type Run, setupsOf } from "./run.js";

export interface Judging {
  readonly run: Run;
  readonly seeds: Iterable<number>;
  readonly keepReplies?: boolean;
  /** Called in the order of `seeds`, however many workers there are. A lost game has its `cause`. */
  readonly onGame: (seed: number, game: Played) => void;
}

/** Plays every seed and closes the workers. Returns false if broken games ended the run. */
export async function judge(workers: readonly GameWorker[], judging: Judging): Promise<boolean> {
  const { run, seeds, keepReplies, onGame } = judging;
  const { stop } = await playSet(workers, {
    setups: setupsOf(run, seeds),
    policy: {
      maxMoves: () => run.maxMoves,
      stopAfter: ({ brokenInRow }) => (brokenInRow >= BROKEN_LIMIT ? "broken" : undefined),
    },
    keepReplies,
    findCause: true,
    onGame: ({ parameters }, game) => onGame(parameters.seed, game),
  });
  return stop === undefined;
}
