/**
 * Which price of risk, in effort, to sweep at next. Any price gives a true bound, so this is only
 * about speed: the best price is the slope of the frontier's convex hull where the limit crosses it.
 */
import { allows, type Limit, type Plan } from "../plans.js";
import { MOST_PRICE } from "../bounds/cost-function.js";

/** At the first price, all the risk allowed is worth this part of the least effort. */
const FIRST_SHARE = 0.16;

export function firstPrice(easiest: Plan, limit: Limit): number {
  return Math.min(MOST_PRICE, (FIRST_SHARE * (easiest.effort + 1)) / limit.risk);
}

/**
 * The slope at the limit of a power curve from the easiest plan, where it is flat, to a safe plan
 * that was the cheapest at `price`. The chord between the two is far too flat a guess.
 */
export function curvedPrice(easiest: Plan, safe: Plan, price: number, limit: Limit): number {
  const span = easiest.risk - safe.risk;
  const chord = (safe.effort - easiest.effort) / span;
  const curved = price * ((easiest.risk - limit.risk) / span) ** (price / chord - 1);
  return curved > chord && curved < price ? curved : chord;
}

/** The slope of the lowest chord from a plan beyond the limit to one within it. */
export function chordPrice(plans: readonly Plan[], limit: Limit): number | undefined {
  const within = plans.filter(({ chance }) => allows(limit, chance));
  const beyond = plans.filter((plan) => !within.includes(plan));
  let lowest: { effort: number; price: number } | undefined;
  for (const safe of within) {
    for (const bold of beyond) {
      const price = (safe.effort - bold.effort) / (bold.risk - safe.risk);
      if (!(price > 0 && price < MOST_PRICE)) continue;
      const effort = bold.effort + price * (bold.risk - limit.risk);
      if (!lowest || effort < lowest.effort) lowest = { effort, price };
    }
  }
  return lowest?.price;
}
