import type { Graph } from "../graph/graph.js";
import { cellOf, needsOpen, smashes } from "../graph/literal.js";
import { mix } from "../stores/sets.js";

/** The empty set. */
const NO_HOLES = 0;

/**
 * A registry of whole states, each a place and the set of all cells smashed, stored once and
 * numbered from 0. A set is a linked list that shares its tail with the set that it grew from.
 */
export class States {
  count = 0;
  /** Two numbers a state: place, set. */
  private records: Int32Array;
  /** Four numbers a set: newest cell, the set without it, size, and a hash that ignores order. */
  private sets: Int32Array;
  private setCount = 1;
  /** Open addressing; each slot holds a state plus one. */
  private table: Int32Array;

  constructor(
    private readonly graph: Graph,
    start: number,
    private readonly memory = graph.memory,
  ) {
    this.records = memory.ints(256);
    this.sets = memory.ints(256);
    this.table = memory.ints(256);
    this.intern(start, NO_HOLES);
  }

  place(state: number): number {
    return this.records[2 * state];
  }

  /** The cells that have been smashed. */
  smashed(state: number): number[] {
    const cells: number[] = [];
    for (let at = this.records[2 * state + 1]; at !== NO_HOLES; at = this.sets[4 * at + 1])
      cells.push(this.sets[4 * at]);
    return cells;
  }

  /** Whether a state's smashed cells allow an edge from its place. */
  allows(state: number, edge: number): boolean {
    const { graph } = this;
    const set = this.records[2 * state + 1];
    for (let at = graph.firstLiteral(edge); at < graph.firstLiteral(edge + 1); at++) {
      if (this.has(set, cellOf(graph.literals[at])) !== needsOpen(graph.literals[at])) return false;
    }
    return true;
  }

  /** The state after an edge from a state's place, or -1 if its smashed cells forbid the edge. */
  after(state: number, edge: number): number {
    const { graph } = this;
    const { literals } = graph;
    const first = graph.firstLiteral(edge);
    const end = graph.firstLiteral(edge + 1);
    let set = this.records[2 * state + 1];
    if (!this.allows(state, edge)) return -1;
    const { setCount, count } = this;
    for (let at = first; at < end; at++) {
      if (smashes(literals[at])) set = this.with(set, cellOf(literals[at]));
    }
    const next = this.intern(graph.target(edge), set);
    if (next < count) this.setCount = setCount;
    return next;
  }

  private has(set: number, cell: number): boolean {
    for (let at = set; at !== NO_HOLES; at = this.sets[4 * at + 1]) {
      if (this.sets[4 * at] === cell) return true;
    }
    return false;
  }

  private with(set: number, cell: number): number {
    const at = 4 * this.setCount;
    if (at === this.sets.length) this.sets = this.memory.grow(this.sets);
    const { sets } = this;
    sets[at] = cell;
    sets[at + 1] = set;
    sets[at + 2] = sets[4 * set + 2] + 1;
    sets[at + 3] = sets[4 * set + 3] ^ mix(cell);
    return this.setCount++;
  }

  private isSame(a: number, b: number): boolean {
    const { sets } = this;
    if (a === b) return true;
    if (sets[4 * a + 3] !== sets[4 * b + 3] || sets[4 * a + 2] !== sets[4 * b + 2]) return false;
    for (let at = a; at !== NO_HOLES; at = sets[4 * at + 1]) {
      if (!this.has(b, sets[4 * at])) return false;
    }
    return true;
  }

  /** The slot that holds this state, or the empty one where it belongs. */
  private slotFor(place: number, set: number): number {
    const { table, records } = this;
    const mask = table.length - 1;
    let slot = (mix(~place) ^ this.sets[4 * set + 3]) & mask;
    for (; table[slot] !== 0; slot = (slot + 1) & mask) {
      const at = 2 * (table[slot] - 1);
      if (records[at] === place && this.isSame(records[at + 1], set)) break;
    }
    return slot;
  }

  private intern(place: number, set: number): number {
    if (2 * this.count === this.records.length) this.grow();
    const slot = this.slotFor(place, set);
    if (this.table[slot] === 0) {
      this.records[2 * this.count] = place;
      this.records[2 * this.count + 1] = set;
      this.table[slot] = ++this.count;
    }
    return this.table[slot] - 1;
  }

  private grow(): void {
    this.records = this.memory.grow(this.records);
    this.table = this.memory.grow(this.table).fill(0);
    for (let state = 0; state < this.count; state++) {
      this.table[this.slotFor(this.place(state), this.records[2 * state + 1])] = state + 1;
    }
  }
}
