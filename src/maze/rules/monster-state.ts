/** The monsters' state, packed so that a move copies one short array of small integers. */
import type { Square } from "./maze.js";

/** A monster's square, the way back to the square it last left, and whether it saw you last move. */
export type Walker = number;

export const SQUARE_BITS = 0xfff;
/** The way back is a bit like those of `SightTables.ways`, or 0 until the monster has moved. */
export const BACK_SHIFT = 12;
export const WATCHING = 1 << 16;

/** Each array has an entry for each monster, in the order in which they act. */
export interface Monsters {
  readonly walkers: readonly Walker[];
  /** The number of moves at which it is mobile again. */
  readonly mobileAt: readonly number[];
  /** The squares that a hunter still means to walk to. */
  readonly trails: readonly (readonly Square[])[];
}

/** The index of the monster on a square, or -1. */
export function monsterOn(walkers: readonly Walker[], square: Square): number {
  for (let index = 0; index < walkers.length; index++) {
    if ((walkers[index] & SQUARE_BITS) === square) return index;
  }
  return -1;
}

export interface Monster {
  readonly square: Square;
  /** The number of moves for which it stays immobilised. */
  readonly held: number;
}

export function monstersOf({ walkers, mobileAt, moves }: Monsters & { moves: number }): Monster[] {
  return walkers.map((walker, index) => ({
    square: walker & SQUARE_BITS,
    held: Math.max(0, mobileAt[index] - moves),
  }));
}
