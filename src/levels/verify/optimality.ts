import type { Known } from "../solution.js";
import { type Verdict, verdict } from "./verdict.js";

/** Judges the effort of a legal plan, or with null the claim that there is no hope. */
export function checkOptimality(claimed: number | null, known: Known): Verdict {
  const { status, effort, lowerBound } = known;
  if (effort !== null && (claimed === null || effort < claimed)) {
    const better = status === "optimal" ? `the least effort is ${effort}` : `${effort} is enough`;
    return claimed === null
      ? verdict("plan-exists", `the answer says that there is no hope, but ${better}`)
      : verdict("not-least", `the plan is legal and takes ${claimed}, but ${better}`);
  }
  if (claimed === null) {
    return status === "hopeless"
      ? verdict("correct", "there is no hope")
      : verdict("unproven", "the search was stopped before it found a plan or ruled one out");
  }
  if (lowerBound === claimed) return verdict("correct", `${claimed} is the least effort`);
  if (lowerBound === null || lowerBound > claimed) {
    throw new Error(`the solver ruled out a legal plan of effort ${claimed}`);
  }
  const bounds = `the least effort is from ${lowerBound} to ${claimed}`;
  return verdict("unproven", `the plan is legal, but the search was stopped: ${bounds}`);
}
