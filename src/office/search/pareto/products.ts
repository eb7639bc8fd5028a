import type { Action } from "../../rules/action.js";
import { chanceOf, compareChances } from "../../rules/chance.js";
import type { Plan } from "../plans.js";
import { ROUNDING, riskOf } from "../bounds/cost-function.js";

/** Beyond this many products the question is left open. */
const MOST_PRODUCTS = 4_000_000;

/**
 * Whether a plan is proven the safest, given that none has less risk than `leastRisk`. That bound
 * was rounded down, so it leaves a small gap below the plan's own risk. This enumerates every
 * product of the actions' percentages in the gap, and checks that none beats the plan.
 */
export function isSurelySafest(plan: Plan, leastRisk: number, actions: readonly Action[]): boolean {
  const factors = [...new Set(actions.map(({ chance }) => chance))]
    .filter((chance) => chance < 100)
    .sort((a, b) => a - b);
  const risks = factors.map((chance) => riskOf(chance / 100));
  const counts = factors.map(() => 0);
  const low = leastRisk * (1 - ROUNDING);
  const high = plan.risk * (1 + ROUNDING);
  let budget = MOST_PRODUCTS;

  const beats = (): boolean => {
    const steps = factors.flatMap((chance, index) =>
      Array.from({ length: counts[index] }, () => ({ chance })),
    );
    return compareChances(chanceOf(steps), plan.chance) > 0;
  };
  const mayBeat = (index: number, risk: number): boolean => {
    if (index === factors.length) return risk >= low && beats();
    if (budget-- < 0) return true;
    const isLast = index === factors.length - 1;
    const first = isLast ? Math.max(0, Math.ceil((low - risk) / risks[index])) : 0;
    for (let count = first; risk + count * risks[index] <= high; count++) {
      counts[index] = count;
      if (mayBeat(index + 1, risk + count * risks[index])) return true;
    }
    return false;
  };
  return !mayBeat(0, 0);
}
