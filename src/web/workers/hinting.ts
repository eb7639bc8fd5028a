import type { Job } from "../../levels/budget.js";
import { played, playOn } from "../../levels/midgame.js";
import type { Puzzle } from "../../levels/rules/puzzle.js";
import type { Bounds } from "../../levels/search/search.js";
import { hintJob } from "../../levels/solver-jobs.js";

/** Jobs for one and the same `start` share what they learn. */
export function hintAfter(start: Puzzle, done: readonly string[]): Job<Bounds> {
  return hintJob(playOn(played(start), done));
}
