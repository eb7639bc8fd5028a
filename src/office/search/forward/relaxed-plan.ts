import { type Graph, OUTSIDE } from "../graph/graph.js";
import { cellOf, needsOpen, smashes } from "../graph/literal.js";
import { BucketQueue } from "../stores/bucket-queue.js";
import { Lists } from "../stores/lists.js";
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
  /** For each cell, the edges that need it open. */
  private readonly needing: Lists;
  private readonly queue: BucketQueue;

  constructor(
    private readonly graph: Graph,
    private readonly live: Int32Array,
    private readonly actionCosts: Int32Array,
    /** 1 for each cell that is smashed in the state being evaluated. */
    private readonly isOpen: Int32Array,
    memory: Memory,
  ) {
    const { factCount } = graph;
    this.usedIn = memory.ints(factCount);
    this.costs = memory.ints(factCount);
    this.settled = memory.ints(factCount);
    this.supporters = memory.ints(factCount);
    this.needing = new Lists(memory);
    this.queue = new BucketQueue(memory);
    for (let edge = 0; edge < graph.edgeCount; edge++) {
      if (live[edge] === 0) continue;
      for (let at = graph.firstLiteral(edge); at < graph.firstLiteral(edge + 1); at++) {
        if (needsOpen(graph.literals[at])) this.needing.add(cellOf(graph.literals[at]), edge);
      }
    }
  }

  /** Whether the last evaluation's plan smashes a cell. */
  uses(cell: number): boolean {
    return this.usedIn[cell] === this.evaluations;
  }

  evaluate(place: number): number {
    const { graph, live, costs, settled, needing, queue } = this;
    const round = ++this.evaluations;
    costs.fill(UNSEEN);
    this.reach(place, 0, -1);
    while (queue.leastKey() < Infinity) {
      const fact = queue.pop();
      if (settled[fact] === round || settled[OUTSIDE] === round) continue;
      settled[fact] = round;
      this.work += 1 / 4;
      if (fact === OUTSIDE) continue;
      if (graph.isCell(fact)) {
        for (let link = needing.first(fact); link !== 0; link = needing.next(link)) {
          if (settled[graph.source(needing.value(link))] === round)
            this.consider(needing.value(link), costs[fact]);
        }
      } else {
        for (let edge = graph.firstEdge(fact), end = graph.expand(fact); edge < end; edge++) {
          if (live[edge] === 1) this.consider(edge, costs[fact]);
        }
      }
    }
    return settled[OUTSIDE] === round ? this.extract() : Infinity;
  }

  /** An edge costs its latest precondition, its action, and the last smash of each cell it needs. */
  private consider(edge: number, ready: number): void {
    const { graph, isOpen, actionCosts } = this;
    const { literals } = graph;
    const first = graph.firstLiteral(edge);
    const end = graph.firstLiteral(edge + 1);
    let cost = ready + actionCosts[graph.action(edge)];
    for (let at = first; at < end; at++) {
      const cell = cellOf(literals[at]);
      if (!needsOpen(literals[at])) {
        if (isOpen[cell] === 1) return;
      } else if (isOpen[cell] === 0) {
        if (this.settled[cell] !== this.evaluations) return;
        cost += actionCosts[graph.action(this.supporters[cell])];
      }
    }
    this.reach(graph.target(edge), cost, edge);
    for (let at = first; at < end; at++)
      if (smashes(literals[at])) this.reach(cellOf(literals[at]), cost, edge);
  }

  private reach(fact: number, cost: number, edge: number): void {
    if (cost >= this.costs[fact]) return;
    this.costs[fact] = cost;
    this.supporters[fact] = edge;
    this.queue.push(cost, fact);
  }

  private extract(): number {
    const { graph, usedIn, evaluations } = this;
    let total = 0;
    const needed = [OUTSIDE];
    for (let fact = needed.pop(); fact !== undefined; fact = needed.pop()) {
      const edge = this.supporters[fact];
      if (usedIn[fact] === evaluations || edge < 0) continue;
      usedIn[fact] = evaluations;
      total += this.actionCosts[graph.action(edge)];
      needed.push(graph.source(edge));
      for (let at = graph.firstLiteral(edge); at < graph.firstLiteral(edge + 1); at++) {
        const cell = cellOf(graph.literals[at]);
        if (smashes(graph.literals[at])) usedIn[cell] = evaluations;
        else if (needsOpen(graph.literals[at]) && this.isOpen[cell] === 0) needed.push(cell);
      }
    }
    return total;
  }
}
