import type { Arrivals } from "../bounds/lower-bounds.js";
import { type Graph, OPEN, SMASHES } from "../graph/graph.js";

/**
 * For each settled place, the cells smashed by its witness: one cheapest way of getting there.
 * Witnesses share their beginnings, so the sets are lists that share their ends, newest cell first.
 */
export class Witnesses {
  /** For each place, its first link. Link 0 ends a list. */
  private firsts: Int32Array;
  /** Two numbers a link: cell, older link. */
  private links: Int32Array;
  /** For each link, a cost by which its cell was smashed. */
  private costs: Float64Array;
  private count = 1;

  constructor(
    private readonly graph: Graph,
    private readonly arrivals: Arrivals,
  ) {
    this.firsts = graph.memory.ints(16);
    this.links = graph.memory.ints(16);
    this.costs = graph.memory.floats(8);
  }

  /** Starts a place's witness as that of an earlier place. */
  inherit(place: number, from: number): void {
    if (place >= this.firsts.length) this.firsts = this.graph.memory.grow(this.firsts, place + 1);
    this.firsts[place] = this.firstLink(from);
  }

  add(place: number, cell: number): void {
    if (this.count === this.costs.length) {
      this.links = this.graph.memory.grow(this.links);
      this.costs = this.graph.memory.grow(this.costs);
    }
    this.links[2 * this.count] = cell;
    this.links[2 * this.count + 1] = this.firsts[place];
    this.costs[this.count] = this.arrivals.horizon;
    this.firsts[place] = this.count++;
  }

  /** Makes the witness of an edge's target that of its source, and then the edge. */
  follow(edge: number): void {
    const { graph } = this;
    const place = graph.target(edge);
    this.inherit(place, graph.source(edge));
    for (let at = graph.firstLiteral(edge); at < graph.firstLiteral(edge + 1); at++) {
      if ((graph.literals[at] & 3) === SMASHES) this.add(place, graph.literals[at] >> 2);
    }
  }

  hasSmashed(place: number, cell: number): boolean {
    const { links, costs } = this;
    const earliest = this.arrivals.at(cell);
    for (let link = this.firstLink(place); link !== 0; link = links[2 * link + 1]) {
      if (costs[link] < earliest) break;
      if (links[2 * link] === cell) return true;
    }
    return false;
  }

  /** Whether a stretch of literals holds at the end of a place's witness. */
  satisfies(place: number, literals: Int32Array, first: number, end: number): boolean {
    for (let at = first; at < end; at++) {
      if (this.hasSmashed(place, literals[at] >> 2) !== ((literals[at] & 3) === OPEN)) return false;
    }
    return true;
  }

  release(): void {
    this.graph.memory.release(this.firsts, this.links, this.costs);
  }

  private firstLink(place: number): number {
    return place < this.firsts.length ? this.firsts[place] : 0;
  }
}
