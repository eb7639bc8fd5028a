/** The fixed sets of mazes that agents are judged on. */
import type { Parameters } from "./parameters.js";

export interface MazeSet {
  /** `M J F R`. Seed S plays entry S mod 5. */
  readonly entries: readonly (readonly [number, number, number, number])[];
  /** The whole set is seeds 1 to this. */
  readonly mazes: number;
  /** Success is at least `escapes` escapes within `moves` moves, lost games included. */
  readonly escapes: number;
  readonly moves: number;
}

export const SET_NAMES = ["standard", "hard"] as const;

export type SetName = (typeof SET_NAMES)[number];

export const SETS: Readonly<Record<SetName, MazeSet>> = {
  standard: {
    entries: [
      [5, 5, 0, 2],
      [4, 2, 0, 4],
      [6, 8, 2, 3],
      [8, 10, 4, 2],
      [10, 10, 6, 1],
    ],
    mazes: 1000,
    escapes: 750,
    moves: 200_000,
  },
  hard: {
    entries: [
      [10, 0, 0, 1],
      [10, 3, 2, 5],
      [12, 6, 0, 3],
      [15, 10, 4, 2],
      [20, 20, 10, 1],
    ],
    mazes: 1000,
    escapes: 350,
    moves: 160_000,
  },
};

/** The maze that `seed` plays in a set. */
export function parametersFor(set: SetName, seed: number): Parameters {
  const { entries } = SETS[set];
  const [monsters, jugs, flask, refill] = entries[seed % entries.length];
  return { monsters, jugs, flask, refill, seed };
}
