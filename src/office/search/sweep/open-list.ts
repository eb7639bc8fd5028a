import { Arrivals } from "../bounds/lower-bounds.js";
import { type Graph, OPEN } from "../graph/graph.js";
import { Buckets } from "../stores/bucket-queue.js";
import type { Scale } from "../bounds/cost-function.js";

/** How a fact is got to: by an edge, as its number, or by a label, as minus its number. */
export type Way = number;

const UNSETTLED = 0;
const SETTLED = 1;
const GUESSED = 2;

/** The books of one sweep: which facts are settled, and the best offer for each of the others. */
export class Agenda {
  readonly arrivals: Arrivals;
  readonly queue: Buckets;
  /** Two numbers a fact: state, way. */
  private records: Int32Array;

  constructor(
    private readonly graph: Graph,
    scale: Scale,
  ) {
    this.arrivals = new Arrivals(graph, scale);
    this.queue = new Buckets(graph.memory);
    this.records = graph.memory.ints(0);
    this.fit();
  }

  /** Makes room for all the facts that the graph has now. */
  fit(): void {
    const { graph, arrivals } = this;
    if (graph.factCount <= arrivals.costs.length) return;
    arrivals.fit();
    this.records = graph.memory.grow(this.records, 2 * arrivals.costs.length);
  }

  isSettled(fact: number): boolean {
    return 2 * fact < this.records.length && this.records[2 * fact] !== UNSETTLED;
  }
  isGuessed(fact: number): boolean {
    return this.records[2 * fact] === GUESSED;
  }
  way(fact: number): Way {
    return this.records[2 * fact + 1];
  }

  /** A cell that the edge needs open and that nothing has smashed yet, or 0. */
  missingCell(edge: number): number {
    const { graph } = this;
    for (let at = graph.firstLiteral(edge); at < graph.firstLiteral(edge + 1); at++) {
      const literal = graph.literals[at];
      if ((literal & 3) === OPEN && !this.isSettled(literal >> 2)) return literal >> 2;
    }
    return 0;
  }

  /** Whether any plan up to the horizon can take this edge. */
  admits(edge: number): boolean {
    return this.isSettled(this.graph.source(edge)) && this.missingCell(edge) === 0;
  }

  /** The cost must be less than the best offer so far. */
  offer(fact: number, cost: number, way: Way): void {
    this.arrivals.costs[fact] = cost;
    this.records[2 * fact + 1] = way;
    this.queue.push(cost, fact);
  }

  withdraw(fact: number): void {
    this.arrivals.costs[fact] = Infinity;
  }

  settle(fact: number): void {
    this.arrivals.costs[fact] = this.arrivals.horizon;
    this.records[2 * fact] = SETTLED;
  }

  /** Settles a fact with no witness. The horizon is still a lower bound on its cost. */
  guess(fact: number, way: Way): void {
    this.settle(fact);
    this.records[2 * fact] = GUESSED;
    this.records[2 * fact + 1] = way;
  }

  /** Frees all but the arrivals. */
  release(): void {
    this.queue.release();
    this.graph.memory.release(this.records);
  }
}
