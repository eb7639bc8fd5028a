/**
 * Chooses the next Lagrange multiplier: how much effort a unit of risk is worth. Any multiplier gives
 * an admissible bound, so the choice affects only speed. The best one is the slope of the frontier's
 * convex hull where the limit crosses it.
 */
import { allows, type Limit, type Plan } from "../plans.js";
import { MOST_MULTIPLIER } from "./cost-function.js";

/** Under the first multiplier, all the risk allowed is worth this share of the least effort. */
const FIRST_SHARE = 0.16;

export function firstMultiplier(easiest: Plan, limit: Limit): number {
  return Math.min(MOST_MULTIPLIER, (FIRST_SHARE * (easiest.effort + 1)) / limit.risk);
}

/**
 * Fits a power curve to the frontier and returns its slope at the limit. The curve is flat at the
 * easiest plan, and has the slope `multiplier` at the safe plan, which was the cheapest under it.
 * The chord between the two plans would be far too flat a guess.
 */
export function curvedMultiplier(
  easiest: Plan,
  safe: Plan,
  multiplier: number,
  limit: Limit,
): number {
  const span = easiest.risk - safe.risk;
  const chord = (safe.effort - easiest.effort) / span;
  const curved = multiplier * ((easiest.risk - limit.risk) / span) ** (multiplier / chord - 1);
  return curved > chord && curved < multiplier ? curved : chord;
}

/** The slope of the lowest chord from a plan beyond the limit to one within it. */
export function chordMultiplier(plans: readonly Plan[], limit: Limit): number | undefined {
  const within = plans.filter(({ chance }) => allows(limit, chance));
  const beyond = plans.filter((plan) => !within.includes(plan));
  let lowest: { effort: number; multiplier: number } | undefined;
  for (const safe of within) {
    for (const risky of beyond) {
      const multiplier = (safe.effort - risky.effort) / (risky.risk - safe.risk);
      if (!(multiplier > 0 && multiplier < MOST_MULTIPLIER)) continue;
      const effort = risky.effort + multiplier * (risky.risk - limit.risk);
      if (!lowest || effort < lowest.effort) lowest = { effort, multiplier };
    }
  }
  return lowest?.multiplier;
}
