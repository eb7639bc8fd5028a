import type { Sets } from "../../states/sets.js";
import { States } from "../../states/states.js";
import type { Memory } from "../../stores/memory.js";

/**
 * What one search leaves to the next, as in hierarchical A*: for a place and a set of goals left, the
 * least effort that is still to come in any plan below its ceiling.
 */
export class CostsToGo {
  private readonly states: States;
  private costs: Float64Array;
  private readonly goals: ReadonlySet<number>;
  /** For each set of goals, the part of it that the search asked for. */
  private readonly projections = new Map<number, number>();

  constructor(
    readonly memory: Memory,
    private readonly lefts: Sets,
    goals: readonly number[],
  ) {
    this.states = new States(memory);
    this.costs = memory.floats(64);
    this.goals = new Set(goals);
  }

  /** Infinity if no such plan comes there. */
  at(place: number, left: number): number {
    const { lefts, projections } = this;
    if (!projections.has(left))
      projections.set(left, lefts.of(lefts.list(left).filter((goal) => this.goals.has(goal))));
    const state = this.states.known(place, projections.get(left) as number, 0);
    return state < 0 ? Infinity : this.costs[state];
  }

  lower(place: number, left: number, cost: number): void {
    const { count } = this.states;
    const state = this.states.find(place, left, 0);
    if (state === this.costs.length) this.costs = this.memory.grow(this.costs);
    this.costs[state] = state === count ? cost : Math.min(cost, this.costs[state]);
  }
}
