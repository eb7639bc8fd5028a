import type { Task } from "../task/task.js";
import type { CostFunction } from "./cost-function.js";

/**
 * What a sweep has proven: a lower bound on the cost from the start to each fact. For a place, that
 * is the cost of being there. For a cell, it is the cost of smashing it less `costFunction.smash`.
 */
export class LowerBounds {
  /** No fact that a sweep has yet to settle costs less than this. */
  horizon = 0;
  /** Final for settled facts. For others, the least cost found so far, or Infinity. */
  costs: Float64Array;

  constructor(
    private readonly task: Task,
    readonly costFunction: CostFunction,
  ) {
    this.costs = task.memory.floats(0);
  }

  /** Makes room for all the facts that the task has now. */
  fit(): void {
    const { length } = this.costs;
    this.costs = this.task.memory.grow(this.costs, Math.max(128, this.task.factCount));
    this.costs.fill(Infinity, length);
  }

  /** Takes the greater of its own bound and another's, for every fact. */
  raiseTo(other: LowerBounds): void {
    const { factCount } = this.task;
    if (factCount > this.costs.length) this.fit();
    for (let fact = 0; fact < factCount; fact++)
      this.costs[fact] = Math.max(this.at(fact), other.at(fact));
    this.horizon = Math.max(this.horizon, other.horizon);
  }

  release(): void {
    this.task.memory.release(this.costs);
  }

  at(fact: number): number {
    return fact < this.costs.length && this.costs[fact] < this.horizon
      ? this.costs[fact]
      : this.horizon;
  }
}
