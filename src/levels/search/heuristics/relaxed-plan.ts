import { type Task, END } from "../task/task.js";
import { variableOf, needsTrue, raises } from "../task/literal.js";
import { BucketQueue } from "../stores/bucket-queue.js";
import { type EdgeIndex, indexEdges, needing } from "../task/edge-index.js";
import type { Memory } from "../stores/memory.js";

const UNSEEN = 2 ** 30;

/**
 * The FF heuristic: the cost of a plan under the delete relaxation, in which a cell that is smashed
 * from now on also stays whole. It is not admissible, but Infinity proves a dead end.
 */
export class RelaxedPlan {
  /** For each fact, the number of the last evaluation whose plan used it. */
  private readonly usedIn: Int32Array;
  private evaluations = 0;
  work = 0;
  private readonly costs: Int32Array;
  private readonly settled: Int32Array;
  /** For each fact, the edge that reached it most cheaply, or -1. */
  private readonly supporters: Int32Array;
  private readonly index: EdgeIndex;
  private readonly queue: BucketQueue;

  constructor(
    private readonly task: Task,
    private readonly actionCosts: Int32Array,
    /** 1 for each cell that is smashed in the state being evaluated. */
    private readonly isOpen: Int32Array,
    memory: Memory,
  ) {
    const { factCount } = task;
    this.usedIn = memory.ints(factCount);
    this.costs = memory.ints(factCount);
    this.settled = memory.ints(factCount);
    this.supporters = memory.ints(factCount);
    this.index = indexEdges(task, memory);
    this.queue = new BucketQueue(memory);
  }

  /** Whether the last evaluation's plan smashes a cell. */
  uses(cell: number): boolean {
    return this.usedIn[cell] === this.evaluations;
  }

  evaluate(place: number): number {
    const { task, costs, settled, queue } = this;
    const { firsts, edges } = this.index;
    const round = ++this.evaluations;
    costs.fill(UNSEEN);
    this.reach(place, 0, -1);
    while (queue.leastKey() < Infinity) {
      const fact = queue.pop();
      if (settled[fact] === round || settled[END] === round) continue;
      settled[fact] = round;
      this.work += 1 / 4;
      for (let at = firsts[needing(fact)], end = firsts[needing(fact) + 1]; at < end; at++)
        if (settled[task.source(edges[at])] === round) this.consider(edges[at], costs[fact]);
    }
    return settled[END] === round ? this.extract() : Infinity;
  }

  /** An edge costs its latest precondition, its action, and the last smash of each cell it needs. */
  private consider(edge: number, ready: number): void {
    const { task, isOpen, actionCosts } = this;
    const { literals } = task;
    const first = task.firstLiteral(edge);
    const end = task.firstLiteral(edge + 1);
    let cost = ready + actionCosts[task.action(edge)];
    for (let at = first; at < end; at++) {
      const cell = variableOf(literals[at]);
      if (!needsTrue(literals[at])) {
        if (isOpen[cell] === 1) return;
      } else if (isOpen[cell] === 0) {
        if (this.settled[cell] !== this.evaluations) return;
        cost += actionCosts[task.action(this.supporters[cell])];
      }
    }
    this.reach(task.target(edge), cost, edge);
    for (let at = first; at < end; at++)
      if (raises(literals[at])) this.reach(variableOf(literals[at]), cost, edge);
  }

  private reach(fact: number, cost: number, edge: number): void {
    if (cost >= this.costs[fact]) return;
    this.costs[fact] = cost;
    this.supporters[fact] = edge;
    this.queue.push(cost, fact);
  }

  private extract(): number {
    const { task, usedIn, evaluations } = this;
    let total = 0;
    const needed = [END];
    for (let fact = needed.pop(); fact !== undefined; fact = needed.pop()) {
      const edge = this.supporters[fact];
      if (usedIn[fact] === evaluations || edge < 0) continue;
      usedIn[fact] = evaluations;
      total += this.actionCosts[task.action(edge)];
      needed.push(task.source(edge));
      for (let at = task.firstLiteral(edge); at < task.firstLiteral(edge + 1); at++) {
        const cell = variableOf(task.literals[at]);
        if (raises(task.literals[at])) usedIn[cell] = evaluations;
        else if (needsTrue(task.literals[at]) && this.isOpen[cell] === 0) needed.push(cell);
      }
    }
    return total;
  }
}
