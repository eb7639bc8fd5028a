/** The monsters' state, packed so that a move copies one short array of small integers. */
import type { Square } from "./maze.js";

/** One monster: its square (bits 0-11), the way back (12-15), and whether it saw you last move (16). */
export type Walker = number;

export const SQUARE_BITS = 0xfff;
/** The way back is one direction bit, as in `SightTables.squares`, or 0 before its first step. */
export const BACK_SHIFT = 12;
export const WATCHING = 1 << 16;

/** Each array has an entry for each monster, in the order in which they act. */
export interface Monsters {
  readonly walkers: readonly Walker[];
  /** The move at which it is mobile again. */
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
