/** The sweeps under each cost function. Each raises the ledger's bound as it goes. */
import { plainCostsOf } from "../heuristics/cost-function.js";
import { curvedMultiplier, firstMultiplier } from "../heuristics/multipliers.js";
import { allows } from "../plans.js";
import type { Run } from "../run.js";
import type { Work } from "../work.js";

/** The plan of least effort, whatever its chance. That settles most levels. */
export function* sweepEffort({ task, sweeps }: Run): Work {
  sweeps.easiest = yield* sweeps.cheapest(plainCostsOf(task.actions).effort);
}

/** The safest plan, or very nearly. */
export function* sweepRisk({ task, sweeps, ledger }: Run): Work {
  const safest = yield* sweeps.cheapest(plainCostsOf(task.actions).risk, ledger.limit.risk);
  if (safest.plan) sweeps.safest = { ...safest, plan: safest.plan };
  else ledger.refute();
}

/** Where the plan of least effort is too risky, a penalty on risk mostly gives a good one that is not. */
export function* sweepPenalised({ sweeps, ledger, aim }: Run): Work {
  const { limit } = ledger;
  const easiest = sweeps.easiest?.plan;
  if (aim !== "cheapest" || !easiest) return;
  const multiplier = firstMultiplier(easiest, limit);
  const penalised = yield* sweeps.cheapestAt(multiplier);
  if (penalised && allows(limit, penalised.chance))
    sweeps.nextMultiplier = curvedMultiplier(easiest, penalised, multiplier, limit);
}
