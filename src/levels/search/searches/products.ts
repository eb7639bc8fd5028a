import type { Action } from "../../rules/action.js";
import { chanceOfUses } from "../../rules/chance.js";
import type { Plan } from "../plans.js";
import { ROUNDING, riskOf } from "../heuristics/cost-function.js";
import { SLICE, type Work } from "../work.js";

/** Beyond this many products the question is left open. */
const MOST_PRODUCTS = 4_000_000;

/**
 * Whether a plan is proven the safest, given that none has less risk than `leastRisk`. That bound
 * was rounded down, so it leaves a small gap below the plan's own risk. This enumerates every
 * product of the actions' percentages in the gap, and checks that none beats the plan.
 */
export function* isSurelySafest(
  plan: Plan,
  leastRisk: number,
  actions: readonly Action[],
): Work<boolean> {
  const factors = [...new Set(actions.map(({ chance }) => chance))]
    .filter((chance) => chance < 100)
    .sort((a, b) => a - b);
  const risks = factors.map((chance) => riskOf(chance / 100));
  const counts = factors.map(() => 0);
  const low = leastRisk * (1 - ROUNDING);
  const high = plan.risk * (1 + ROUNDING);
  const own = new Map<number, number>();
  for (const { chance } of plan.actions) own.set(chance, (own.get(chance) ?? 0) - 1);
  let products = 0;

  // In the quotient of the two chances, all that they share has cancelled.
  const beats = (): boolean => {
    const uses = factors.map((chance, index) => [chance, counts[index]] as const);
    const { numerator, denominator } = chanceOfUses([...uses, ...own]);
    return numerator > denominator;
  };
  function* mayBeat(index: number, risk: number): Work<boolean> {
    if (index === factors.length) {
      if (risk < low) return false;
      yield factors.length + 1;
      return beats();
    }
    if (++products > MOST_PRODUCTS) return true;
    if (products % SLICE === 0) yield SLICE;
    const isLast = index === factors.length - 1;
    const first = isLast ? Math.max(0, Math.ceil((low - risk) / risks[index])) : 0;
    for (let count = first; risk + count * risks[index] <= high; count++) {
      counts[index] = count;
      if (yield* mayBeat(index + 1, risk + count * risks[index])) return true;
    }
    return false;
  }
  return !(yield* mayBeat(0, 0));
}
