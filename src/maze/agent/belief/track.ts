/** What is believed about one monster. */
import type { Cell } from "../grid.js";
import { cellOf, type Pose, type Trail } from "./monster.js";

/** One place where the monster may be. */
export interface Guess {
  readonly pose: Pose;
  readonly trail: Trail;
  weight: number;
}

/** The weights sum to 1, less the chance that the monster has left the map or been forgotten. */
export type Track = Guess[];

/** A guess this heavy stands in the way of others. */
export const SOLID = 0.6;

export function addGuess(track: Track, pose: Pose, trail: Trail, weight: number): void {
  for (const guess of track) {
    if (guess.pose !== pose || guess.trail !== trail) continue;
    guess.weight += weight;
    return;
  }
  track.push({ pose, trail, weight });
}

/** The chance that the monster is on a cell that passes a test. */
export function weightWhere(track: Track, test: (cell: Cell) => boolean): number {
  let total = 0;
  for (const { pose, weight } of track) if (test(cellOf(pose))) total += weight;
  return total;
}
