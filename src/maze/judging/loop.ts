/** The one loop over a set of mazes. Its callers differ in their workers and their stop policy. */
import type { GeneratedSetup, Setup } from "../formats/setup.js";
import type { Channel } from "../referee/channel.js";
import { closeAfter, type Played, playGame, type PlayOptions } from "../referee/match.js";
import type { Result } from "../rules/result.js";
import { NO_GAMES, type Totals, withGame } from "./statistics.js";

/** Plays one game at a time. */
export interface GameWorker extends Pick<Channel, "close"> {
  play(setup: Setup, options: PlayOptions): Promise<Played>;
}

/** A worker that owns the channel, and closes it when the set ends. */
export function workerOn(channel: Channel): GameWorker {
  return {
    play: (setup, options) => playGame(setup, channel, options),
    close: () => channel.close(),
  };
}

/** A worker whose agent belongs to the caller, and is still running when the set ends. */
export function borrowedWorker(play: GameWorker["play"]): GameWorker {
  return { play, close: () => Promise.resolve(undefined) };
}

/** The state of a set just after a game has been counted. */
export interface Tally<S extends Setup = GeneratedSetup> {
  readonly setup: S;
  readonly game: Result;
  readonly totals: Totals;
  /** The broken games in a row that end with this one. */
  readonly brokenInRow: number;
}

/** The `brokenInRow` at which a policy gives up on an agent that can be restarted. */
export const BROKEN_LIMIT = 3;

export interface StopPolicy<Stop, S extends Setup = GeneratedSetup> {
  /** The move limit of the next game. With several workers, `totals` lacks the games under way. */
  maxMoves(totals: Totals): number;
  /** Why the set ends here, or undefined to go on. */
  stopAfter(tally: Tally<S>): Stop | undefined;
}

/** Shares a budget of moves among all games. Each may use one too many, so that an overrun shows. */
export function withinBudget(moves: number): StopPolicy<never>["maxMoves"] {
  return (totals) => moves - totals.moves + 1;
}

export interface SetOptions<Stop, S extends Setup> {
  readonly setups: Iterator<S>;
  readonly policy: StopPolicy<Stop, S>;
  readonly keepReplies?: boolean;
  readonly findCause?: boolean;
  readonly onGame?: (setup: S, game: Played) => void;
}

/**
 * Plays the setups until they run out or the policy stops the set, and closes the workers.
 *
 * Games may finish in any order, but a reorder buffer counts them in the order of `setups`, and
 * drops any that come after the stop. So the policy and `onGame` see the same sequence however
 * many workers there are.
 */
export async function playSet<Stop, S extends Setup>(
  workers: readonly GameWorker[],
  { setups, policy, keepReplies, findCause, onGame }: SetOptions<Stop, S>,
): Promise<{ totals: Totals; stop?: Stop }> {
  const finished = new Map<number, [S, Played]>();
  let [started, totals, brokenInRow] = [0, NO_GAMES, 0];
  let stop: Stop | undefined;
  let isOver = false;

  const countInOrder = (): void => {
    for (let next; stop === undefined && (next = finished.get(totals.mazes));) {
      const [setup, game] = next;
      finished.delete(totals.mazes);
      totals = withGame(totals, game);
      brokenInRow = game.outcome === "broken" ? brokenInRow + 1 : 0;
      stop = policy.stopAfter({ setup, game, totals, brokenInRow });
      onGame?.(setup, game);
    }
  };
  const takeNext = (): { index: number; setup: S } | undefined => {
    const next = setups.next();
    return next.done ? undefined : { index: started++, setup: next.value };
  };
  const closeAll = (): Promise<unknown> => Promise.all(workers.map((worker) => worker.close()));

  const keepPlaying = async (worker: GameWorker): Promise<void> => {
    for (let next = takeNext(); next && stop === undefined;) {
      const { index, setup } = next;
      const maxMoves = policy.maxMoves(totals);
      const game = await worker.play(setup, { maxMoves, keepReplies, findCause });
      if (isOver) return;
      next = takeNext();
      finished.set(index, [setup, next ? game : await closeAfter(game, worker)]);
      countInOrder();
    }
    // The other workers' games no longer count, so cut them short.
    if (stop !== undefined) await closeAll();
  };
  // After an error of ours, closing breaks the games under way. They must not count against the agent.
  await Promise.all(workers.map(keepPlaying)).finally(() => {
    isOver = true;
    return closeAll();
  });
  return { totals, stop };
}
