import type { LowerBounds } from "../bounds/lower-bounds.js";
import type { Graph } from "../graph/graph.js";
import { cellOf, needsOpen, smashes } from "../graph/literal.js";

/**
 * For each settled place, the cells smashed by its witness, which is one cheapest plan to get
 * there. Witnesses share their beginnings, so the sets are linked lists that share their tails,
 * newest cell first.
 */
export class Witnesses {
  /** For each place, its first link. Link 0 ends a list. */
  private firsts: Int32Array;
  /** Two numbers a link: cell, older link. */
  private links: Int32Array;
  /** For each link, the horizon when its cell was added. It lets `hasSmashed` stop early. */
  private costs: Float64Array;
  private count = 1;

  constructor(
    private readonly graph: Graph,
    private readonly lowerBounds: LowerBounds,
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
    this.costs[this.count] = this.lowerBounds.horizon;
    this.firsts[place] = this.count++;
  }

  /** Gives an edge's target the witness of its source, followed by the edge. */
  follow(edge: number): void {
    const { graph } = this;
    const place = graph.target(edge);
    this.inherit(place, graph.source(edge));
    for (let at = graph.firstLiteral(edge); at < graph.firstLiteral(edge + 1); at++) {
      if (smashes(graph.literals[at])) this.add(place, cellOf(graph.literals[at]));
    }
  }

  hasSmashed(place: number, cell: number): boolean {
    const { links, costs } = this;
    const earliest = this.lowerBounds.at(cell);
    for (let link = this.firstLink(place); link !== 0; link = links[2 * link + 1]) {
      if (costs[link] < earliest) break;
      if (links[2 * link] === cell) return true;
    }
    return false;
  }

  /** Whether a range of literals holds at the end of a place's witness. */
  satisfies(place: number, literals: Int32Array, first: number, end: number): boolean {
    for (let at = first; at < end; at++) {
      if (this.hasSmashed(place, cellOf(literals[at])) !== needsOpen(literals[at])) return false;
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
