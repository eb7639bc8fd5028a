import { type Graph, OPEN, SMASHES } from "../graph/graph.js";
import type { Recall } from "./abstraction.js";

/** The label that demands nothing and has no edges. */
export const NO_LABEL = 0;

const DRAFT_WORK = 1 / 4;
const COMPARE_WORK = 1 / 64;

const PLACE = 0;
const PARENT = 1;
const EDGE = 2;
const FIRST = 3;
const MASK = 4;
const TAG = 5;
const HOLES = 6;
const STRIDE = 7;

/**
 * Labels of a backward search. A label is the tail of a plan: the place where it starts, its cost,
 * and its demands, which are the cells that must be open or whole by then for it to be legal.
 */
export class Labels {
  /** The next label, which `draft` writes and `keep` makes permanent. */
  count = 1;
  /** About how many microseconds drafting and comparing have taken. */
  work = 0;
  /** Literals, in rising order within a label. */
  demands: Int32Array;
  private records: Int32Array;
  private costs: Float64Array;

  constructor(private readonly graph: Graph) {
    this.demands = graph.memory.ints(256);
    this.records = graph.memory.ints(64 * STRIDE);
    this.costs = graph.memory.floats(64);
  }

  place(label: number): number {
    return this.records[label * STRIDE + PLACE];
  }
  cost(label: number): number {
    return this.costs[label];
  }
  /** A label's demands end where those of the next label begin. */
  firstDemand(label: number): number {
    return this.records[label * STRIDE + FIRST];
  }
  /** How many cells it demands open. */
  holes(label: number): number {
    return this.records[label * STRIDE + HOLES];
  }
  /** A number that the search keeps with the label. */
  tag(label: number): number {
    return this.records[label * STRIDE + TAG];
  }

  /**
   * Drafts the label that takes `edge` and then goes on as `parent`. Returns it, or NO_LABEL if the
   * edge contradicts the parent's demands, or stays in place without meeting any of them.
   */
  draft(parent: number, edge: number, cost: number, tag: number, recall: Recall): number {
    const { graph } = this;
    const label = this.count;
    this.work += DRAFT_WORK;
    let old = this.firstDemand(parent);
    const oldEnd = this.firstDemand(parent + 1);
    let fresh = graph.firstLiteral(edge);
    const freshEnd = graph.firstLiteral(edge + 1);
    let end = this.firstDemand(label);
    this.reserve(end + oldEnd - old + freshEnd - fresh);
    const { demands, records } = this;
    const { literals } = graph;
    const place = graph.source(edge);
    let useful = parent === NO_LABEL || place !== graph.target(edge);
    let mask = 0;
    let holes = 0;
    while (old < oldEnd || fresh < freshEnd) {
      const later = old < oldEnd ? demands[old] : 0x7fffffff;
      const now = fresh < freshEnd ? literals[fresh] : 0x7fffffff;
      let demand: number;
      if (later >> 2 < now >> 2) {
        old++;
        if (!recall.holds(later, place)) continue;
        demand = later;
      } else {
        fresh++;
        const smashes = (now & 3) === SMASHES;
        if (later >> 2 === now >> 2) {
          old++;
          if (smashes ? (later & 3) !== OPEN : later !== now) return NO_LABEL;
          useful ||= smashes;
        }
        demand = smashes ? now & ~3 : now;
      }
      demands[end++] = demand;
      holes += demand & OPEN;
      mask |= 1 << (Math.imul(demand, 0x9e3779b1) >>> 27);
    }
    if (!useful) return NO_LABEL;
    const at = label * STRIDE;
    records[at + PLACE] = place;
    records[at + PARENT] = parent;
    records[at + EDGE] = edge;
    records[at + MASK] = mask;
    records[at + TAG] = tag;
    records[at + HOLES] = holes;
    records[at + STRIDE + FIRST] = end;
    this.costs[label] = cost;
    return label;
  }

  keep(): void {
    this.count++;
  }

  /** Whether label `a` costs no more than `b`, and demands nothing that `b` does not. */
  covers(a: number, b: number): boolean {
    const { records, demands } = this;
    this.work += COMPARE_WORK;
    if ((records[a * STRIDE + MASK] & ~records[b * STRIDE + MASK]) !== 0) return false;
    if (this.costs[a] > this.costs[b]) return false;
    let at = this.firstDemand(b);
    const end = this.firstDemand(b + 1);
    for (let own = this.firstDemand(a); own < this.firstDemand(a + 1); own++) {
      while (at < end && demands[at] < demands[own]) at++;
      if (at === end || demands[at] !== demands[own]) return false;
    }
    return true;
  }

  /** The label's edges, in the order that they are taken. */
  edges(label: number): number[] {
    const edges: number[] = [];
    for (let at = label; at !== NO_LABEL; at = this.records[at * STRIDE + PARENT]) {
      edges.push(this.records[at * STRIDE + EDGE]);
    }
    return edges;
  }

  release(): void {
    this.graph.memory.release(this.demands, this.records, this.costs);
  }

  private reserve(demands: number): void {
    const { memory } = this.graph;
    if (demands > this.demands.length) this.demands = memory.grow(this.demands, demands);
    if (this.count + 2 > this.costs.length) {
      this.records = memory.grow(this.records);
      this.costs = memory.grow(this.costs);
    }
  }
}
