import type { Action } from "../rules/action.js";
import { compareChances } from "../rules/chance.js";
import { replay } from "../rules/replay.js";
import type { LevelMap } from "../rules/map.js";
import { allows, type Limit, makePlan, type Plan } from "./plans.js";

/** What a search that is not complete may do with the ledger. Its failure proves nothing. */
export type Offers = Readonly<Pick<Ledger, "limit" | "best" | "offer">>;

/** The plans found, and what is proven of all others. The question is settled when the two meet. */
export class Ledger {
  /** The plans that no other found beats in both effort and chance, within the limit or not. */
  plans: Plan[] = [];
  /** The cheapest of them within the limit. */
  best?: Plan;
  /** No plan within the limit has less effort. Infinity if there is none. */
  lowerBound = 0;

  /** With a map, each plan that is kept is first played by the plain rules. */
  constructor(
    public limit: Limit,
    private readonly map?: LevelMap,
  ) {}

  get upperBound(): number {
    return this.best?.effort ?? Infinity;
  }

  get isSettled(): boolean {
    return this.lowerBound >= this.upperBound;
  }

  /** The actions must be legal, and end the level. */
  offer(actions: readonly Action[]): Plan {
    const plan = makePlan(actions);
    const beats = (a: Plan, b: Plan): boolean =>
      a.effort <= b.effort && compareChances(a.chance, b.chance) >= 0;
    if (this.plans.some((other) => beats(other, plan))) return plan;
    if (this.map && !replay(this.map, actions).escapes)
      throw new Error("the search made an illegal plan");
    this.plans = [...this.plans.filter((other) => !beats(plan, other)), plan];
    this.best = this.bestWithin(this.limit);
    if (this.upperBound < this.lowerBound) throw new Error("the search ruled out a legal plan");
    return plan;
  }

  /** Records a proof that no plan within the limit, besides those offered, has less effort. */
  raise(bound: number): void {
    this.lowerBound = Math.max(this.lowerBound, Math.min(bound, this.upperBound));
  }

  /** Records a proof that there is no plan within the limit. */
  refute(): void {
    if (this.best) throw new Error("the search ruled out a legal plan");
    this.lowerBound = Infinity;
  }

  /** Asks again, under a stricter limit. All that is proven still holds. */
  tighten(limit: Limit): void {
    this.limit = limit;
    this.best = this.bestWithin(limit);
  }

  bestWithin(limit: Limit): Plan | undefined {
    const allowed = this.plans.filter(({ chance }) => allows(limit, chance));
    return allowed.sort((a, b) => a.effort - b.effort).at(0);
  }
}
