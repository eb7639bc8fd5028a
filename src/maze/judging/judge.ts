/** Plays the mazes of a run, several at a time. */
import type { Style } from "../protocol/style.js";
import { parametersFor, type SetName, SETS } from "../rules/sets.js";
import type { Channel } from "../referee/channel.js";
import { closeAfter, type Played, playGame, type PlayOptions } from "../referee/match.js";
import type { Setup } from "../formats/setup.js";
import type { Totals } from "./statistics.js";

/** This many broken games in a row end a run. */
export const BROKEN_LIMIT = 3;

/** Which games a run consists of. */
export interface Run {
  readonly set: SetName;
  readonly mazes: number;
  /** The seed of the first maze. */
  readonly seed: number;
  readonly monsters: Style;
  readonly maxMoves: number;
}

export const DEFAULT_RUN: Run = {
  set: "standard",
  mazes: SETS.standard.mazes,
  seed: 1,
  monsters: "classic",
  maxMoves: 10_000,
};

/** Part `index` of `count`, counted from 1. */
export interface Shard {
  readonly index: number;
  readonly count: number;
}

export const WHOLE: Shard = { index: 1, count: 1 };

/** Shards take turns, so that each gets a like share of long and short games. */
export function* seedsOf({ seed, mazes }: Run, { index, count } = WHOLE): Generator<number> {
  for (let offset = index - 1; offset < mazes; offset += count) yield seed + offset;
}

export function sizeOf({ mazes }: Run, { index, count } = WHOLE): number {
  return Math.ceil(Math.max(0, mazes - index + 1) / count);
}

export function setupOf({ set, monsters }: Run, seed: number): Setup {
  return { parameters: parametersFor(set, seed), style: monsters };
}

/** Whether the figures of the run's set apply to it. */
export function isWholeSet({ set, mazes, seed, monsters, maxMoves }: Run): boolean {
  const plain = monsters === DEFAULT_RUN.monsters && maxMoves === DEFAULT_RUN.maxMoves;
  return plain && seed === DEFAULT_RUN.seed && mazes === SETS[set].mazes;
}

export function meetsFigures(set: SetName, { escaped, moves }: Totals): boolean {
  return escaped >= SETS[set].escapes && moves <= SETS[set].moves;
}

/** A place where one game is played at a time. */
export interface Seat extends Pick<Channel, "close"> {
  play(setup: Setup, options: PlayOptions): Promise<Played>;
}

export function seatAt(channel: Channel): Seat {
  return {
    play: (setup, options) => playGame(setup, channel, options),
    close: () => channel.close(),
  };
}

export interface Judging {
  readonly run: Run;
  readonly seeds: Iterator<number>;
  readonly keepReplies?: boolean;
  /** Hears of the games in the order of their seeds, however many seats there are. */
  readonly onGame: (seed: number, game: Played) => void;
}

/** Plays every seed and closes the seats. Gives false if broken games ended the run. */
export async function judge(seats: readonly Seat[], judging: Judging): Promise<boolean> {
  const { run, seeds, keepReplies, onGame } = judging;
  const finished = new Map<number, [seed: number, game: Played]>();
  let [dealt, told, brokenInRow] = [0, 0, 0];
  const givenUp = (): boolean => brokenInRow >= BROKEN_LIMIT;

  const tellInOrder = (): void => {
    for (let next; !givenUp() && (next = finished.get(told)); finished.delete(told++)) {
      brokenInRow = next[1].outcome === "broken" ? brokenInRow + 1 : 0;
      onGame(...next);
    }
  };
  const deal = (): { turn: number; seed: number } | undefined => {
    const next = seeds.next();
    return next.done ? undefined : { turn: dealt++, seed: next.value };
  };
  const closeAll = (): Promise<unknown> => Promise.all(seats.map((seat) => seat.close()));

  const keepPlaying = async (seat: Seat): Promise<void> => {
    for (let next = deal(); next && !givenUp();) {
      const { turn, seed } = next;
      const game = await seat.play(setupOf(run, seed), { maxMoves: run.maxMoves, keepReplies });
      next = deal();
      finished.set(turn, [seed, next ? game : await closeAfter(game, seat)]);
      tellInOrder();
    }
    // Games at the other seats no longer count.
    if (givenUp()) await closeAll();
  };
  await Promise.all(seats.map(keepPlaying)).finally(closeAll);
  return !givenUp();
}
