import type { Memory } from "../../stores/memory.js";
import type { LowerBounds } from "../../heuristics/lower-bounds.js";
import type { Task } from "../../task/task.js";
import { variableOf, needsTrue, raises } from "../../task/literal.js";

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
    private readonly task: Task,
    private readonly memory: Memory,
    private readonly lowerBounds: LowerBounds,
  ) {
    this.firsts = memory.ints(16);
    this.links = memory.ints(16);
    this.costs = memory.floats(8);
  }

  /** Starts a place's witness as that of an earlier place. */
  inherit(place: number, from: number): void {
    if (place >= this.firsts.length) this.firsts = this.memory.grow(this.firsts, place + 1);
    this.firsts[place] = this.firstLink(from);
  }

  add(place: number, cell: number): void {
    if (this.count === this.costs.length) {
      this.links = this.memory.grow(this.links);
      this.costs = this.memory.grow(this.costs);
    }
    this.links[2 * this.count] = cell;
    this.links[2 * this.count + 1] = this.firsts[place];
    this.costs[this.count] = this.lowerBounds.horizon;
    this.firsts[place] = this.count++;
  }

  /** Gives an edge's target the witness of its source, followed by the edge. */
  follow(edge: number): void {
    const { task } = this;
    const place = task.target(edge);
    this.inherit(place, task.source(edge));
    for (let at = task.firstLiteral(edge); at < task.firstLiteral(edge + 1); at++) {
      if (raises(task.literals[at])) this.add(place, variableOf(task.literals[at]));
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
      if (this.hasSmashed(place, variableOf(literals[at])) !== needsTrue(literals[at]))
        return false;
    }
    return true;
  }

  private firstLink(place: number): number {
    return place < this.firsts.length ? this.firsts[place] : 0;
  }
}
