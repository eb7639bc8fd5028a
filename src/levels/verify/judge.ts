/** Judges an answer, for the library, the commands and the contest validator alike. */
import type { Puzzle } from "../rules/puzzle.js";
import type { Known } from "../solution.js";
import { checkAnswer, type Checked } from "./legality.js";
import { checkOptimality } from "./optimality.js";

/**
 * What a legal answer is compared with: an effort that is listed with the case (null for "no hope"),
 * or a function that runs the solver. It is called only for a legal answer.
 */
export type Reference<Solved = Known> = number | null | (() => Solved);

export interface Judgement extends Checked {
  /** What the answer was compared with, if it came to that. */
  readonly known?: Known;
}

/** A legal plan is cheaper than the listed effort, so the list is at fault and not the answer. */
export class WrongListing extends Error {
  constructor(readonly effort: number) {
    super(`a legal plan of effort ${effort} beats the listed answer, which must be wrong`);
  }
}

/**
 * Replays an answer, and if it is legal, compares its effort with the reference. Without a
 * reference it only replays. The result is a promise only if the reference returns one.
 */
export function judgeAnswer(puzzle: Puzzle, text: string, reference?: Reference): Judgement;
export function judgeAnswer(
  puzzle: Puzzle,
  text: string,
  reference?: Reference<Promise<Known>>,
): Judgement | Promise<Judgement>;
export function judgeAnswer(
  puzzle: Puzzle,
  text: string,
  reference?: Reference<Known | Promise<Known>>,
): Judgement | Promise<Judgement> {
  const checked = checkAnswer(puzzle, text);
  if (!checked.verdict.ok || reference === undefined) return checked;
  const claimed = checked.effort;
  const compare = (known: Known): Judgement => ({
    verdict: checkOptimality(claimed, known),
    effort: claimed,
    known,
  });
  if (typeof reference === "function") {
    const solved = reference();
    return solved instanceof Promise ? solved.then(compare) : compare(solved);
  }
  if (claimed !== null && claimed < (reference ?? Infinity)) throw new WrongListing(claimed);
  const status = reference === null ? "hopeless" : "optimal";
  return compare({ status, effort: reference, lowerBound: reference });
}
