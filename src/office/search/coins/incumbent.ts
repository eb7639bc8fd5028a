import type { Action } from "../../rules/action.js";
import type { OfficeMap } from "../../rules/map.js";
import { replay } from "../../rules/replay.js";
import { allows, type Limit, makePlan, type Plan } from "../plans.js";

/** The cheapest plan found so far within a limit. */
export class Incumbent {
  plan?: Plan;

  constructor(
    private readonly map: OfficeMap,
    readonly limit: Limit,
  ) {}

  get effort(): number {
    return this.plan?.effort ?? Infinity;
  }

  /** The actions must be legal and end the level. Any that come after the end are dropped. */
  offer(actions: readonly Action[]): Plan {
    const { steps, escapes, obstacle } = replay(this.map, actions);
    if (!escapes && obstacle?.kind !== "escaped")
      throw new Error("the search made an illegal plan");
    const plan = makePlan(actions.slice(0, steps));
    if (plan.effort < this.effort && allows(this.limit, plan.chance)) this.plan = plan;
    return plan;
  }
}
