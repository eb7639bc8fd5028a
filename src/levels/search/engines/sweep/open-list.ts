import type { Memory } from "../../stores/memory.js";
import { LowerBounds } from "../../heuristics/lower-bounds.js";
import type { Task } from "../../task/task.js";
import { variableOf, needsTrue } from "../../task/literal.js";
import { BucketQueue } from "../../stores/bucket-queue.js";
import type { CostFunction } from "../../heuristics/cost-function.js";

/** The last step to a fact: an edge id (>= 0), or the negated id of a regression label. */
export type LastStep = number;

const UNSETTLED = 0;
const SETTLED = 1;
const GUESSED = 2;

/** Dijkstra's bookkeeping for one sweep: the settled facts, and a queue of the others by cost. */
export class OpenList {
  readonly lowerBounds: LowerBounds;
  readonly queue: BucketQueue;
  /** Two numbers a fact: its state and its last step. */
  private records: Int32Array;

  constructor(
    private readonly task: Task,
    private readonly memory: Memory,
    costFunction: CostFunction,
  ) {
    this.lowerBounds = new LowerBounds(task, costFunction);
    this.queue = new BucketQueue(memory);
    this.records = memory.ints(0);
    this.fit();
  }

  /** Makes room for all the facts that the task has now. */
  fit(): void {
    const { task, lowerBounds } = this;
    if (task.factCount <= lowerBounds.costs.length) return;
    lowerBounds.fit();
    this.records = this.memory.grow(this.records, 2 * lowerBounds.costs.length);
  }

  isSettled(fact: number): boolean {
    return 2 * fact < this.records.length && this.records[2 * fact] !== UNSETTLED;
  }
  isGuessed(fact: number): boolean {
    return this.records[2 * fact] === GUESSED;
  }
  lastStep(fact: number): LastStep {
    return this.records[2 * fact + 1];
  }

  /** A cell that the edge needs open and that nothing has smashed yet, or 0. */
  missingCell(edge: number): number {
    const { task } = this;
    for (let at = task.firstLiteral(edge); at < task.firstLiteral(edge + 1); at++) {
      const literal = task.literals[at];
      if (needsTrue(literal) && !this.isSettled(variableOf(literal))) return variableOf(literal);
    }
    return 0;
  }

  /** Whether the edge's source and all the cells that it needs open are settled. */
  admits(edge: number): boolean {
    return this.isSettled(this.task.source(edge)) && this.missingCell(edge) === 0;
  }

  /** Records a way to a fact. Its cost must be less than the least found so far. */
  relax(fact: number, cost: number, lastStep: LastStep): void {
    this.lowerBounds.costs[fact] = cost;
    this.records[2 * fact + 1] = lastStep;
    this.queue.push(cost, fact);
  }

  /** Forgets the way found to a fact, after it failed its replay. */
  withdraw(fact: number): void {
    this.lowerBounds.costs[fact] = Infinity;
  }

  settle(fact: number): void {
    this.lowerBounds.costs[fact] = this.lowerBounds.horizon;
    this.records[2 * fact] = SETTLED;
  }

  /** Settles a fact with no witness. The horizon is still a lower bound on its cost. */
  guess(fact: number, lastStep: LastStep): void {
    this.settle(fact);
    this.records[2 * fact] = GUESSED;
    this.records[2 * fact + 1] = lastStep;
  }
}
