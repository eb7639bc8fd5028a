/** The debugger's command `j`: the standard set, under one budget of moves for all its games. */
import type { Parameters } from "../rules/parameters.js";
import { SETS } from "../rules/sets.js";
import { BROKEN_LIMIT, type GameWorker, playSet, type Tally, withinBudget } from "./loop.js";
import { DEFAULT_RUN, meetsFigures, seedsOf, setupOf } from "./run.js";
import type { Totals } from "./statistics.js";

export const TRIAL_RUN = DEFAULT_RUN;

export interface TrialOptions {
  /** Stop at this many mazes not escaped. */
  readonly stopAt: number;
  readonly signal: AbortSignal;
  readonly onGame: () => void;
}

export interface TrialStop {
  readonly reason: "interrupted" | "out-of-moves" | "broken" | "not-escaped";
  /** The last maze played, if it was the `stopAt`-th not escaped. */
  readonly failedMaze?: Parameters;
}

export interface Trial {
  readonly totals: Totals;
  /** Why it ended early, if it did. */
  readonly stop?: TrialStop;
  /** Undefined if it was stopped before success or failure was settled. */
  readonly success?: boolean;
}

export async function playTrial(worker: GameWorker, options: TrialOptions): Promise<Trial> {
  const { stopAt, signal, onGame } = options;
  const budget = SETS[TRIAL_RUN.set].moves;
  const stopAfter = ({ setup, totals, brokenInRow }: Tally): TrialStop | undefined => {
    if (signal.aborted) return { reason: "interrupted" };
    const failedMaze = totals.mazes - totals.escaped === stopAt ? setup.parameters : undefined;
    if (totals.moves > budget) return { reason: "out-of-moves", failedMaze };
    if (brokenInRow >= BROKEN_LIMIT) return { reason: "broken", failedMaze };
    return failedMaze && { reason: "not-escaped", failedMaze };
  };
  const { totals, stop } = await playSet([worker], {
    setups: Array.from(seedsOf(TRIAL_RUN), (seed) => setupOf(TRIAL_RUN, seed)).values(),
    policy: { maxMoves: withinBudget(budget), stopAfter },
    onGame,
  });
  if (!stop) return { totals, success: meetsFigures(TRIAL_RUN.set, totals) };
  const failed = stop.reason === "out-of-moves" || stop.reason === "broken";
  return { totals, stop, success: failed ? false : undefined };
}
