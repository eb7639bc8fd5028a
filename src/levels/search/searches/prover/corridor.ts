import type { Sets } from "../../states/sets.js";
import { States } from "../../states/states.js";
import type { Memory } from "../../stores/memory.js";

/**
 * What one search leaves to the next: each place, with each set of goals left, that a plan below its ceiling
 * comes to. Every real plan below that ceiling keeps to them, so a finer search may too.
 */
export class Corridor {
  private readonly states: States;
  private readonly goals: ReadonlySet<number>;
  /** For each set of goals, the part of it that the search asked for. */
  private readonly projections = new Map<number, number>();

  constructor(
    readonly memory: Memory,
    private readonly lefts: Sets,
    goals: readonly number[],
  ) {
    this.states = new States(memory);
    this.goals = new Set(goals);
  }

  add(place: number, left: number): void {
    this.states.find(place, left, 0);
  }

  has(place: number, left: number): boolean {
    const { lefts, projections } = this;
    if (!projections.has(left))
      projections.set(left, lefts.of(lefts.list(left).filter((goal) => this.goals.has(goal))));
    return this.states.known(place, projections.get(left) as number, 0) >= 0;
  }
}
