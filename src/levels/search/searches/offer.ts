import { replay } from "../../rules/replay.js";
import type { Plan } from "../plans.js";
import type { Attempt } from "../run.js";
import { planOf } from "../task/replay.js";

/** Offers a legal path that takes every coin. It is cut short if the level has ended before the path does. */
export function offerPath({ task, ledger }: Attempt, edges: readonly number[]): Plan {
  const plan = planOf(task, edges);
  return ledger.offer(plan.slice(0, replay(task.map, plan).steps));
}
