import type { Memory } from "../stores/memory.js";
import { mix } from "./sets.js";

/** A state's record: its key of three numbers, and where its entries begin, end, and must end. */
const FIRST = 3;
const END = 4;
const ROOM = 5;
const STRIDE = 6;

/** An entry: a label, a Bloom filter of it, and its cost. Most tests of dominance need no more. */
export const ENTRY = 3;
export const ENTRY_MASK = 1;
export const ENTRY_COST = 2;

/**
 * A registry of states, each a place and two more numbers, stored once and numbered from 0. It is also
 * the index of dominance: each state has the labels that may dominate each other there. They lie side
 * by side, since most of a search's time goes into scanning them. A full block moves to one of twice the size.
 */
export class States {
  count = 0;
  entries: Int32Array;
  private used = 0;
  private records: Int32Array;
  /** Open addressing. Each slot holds a state plus one, or 0. */
  private table: Int32Array;

  constructor(private readonly memory: Memory) {
    this.entries = memory.ints(16 * ENTRY);
    this.records = memory.ints(16 * STRIDE);
    this.table = memory.ints(32);
  }

  /** The state with a key, which is added if it is new. */
  find(place: number, set: number, more: number): number {
    if (STRIDE * this.count === this.records.length) this.grow();
    const slot = this.slotOf(place, set, more);
    if (this.table[slot] !== 0) return this.table[slot] - 1;
    const at = STRIDE * this.count;
    this.records[at] = place;
    this.records[at + 1] = set;
    this.records[at + 2] = more;
    return (this.table[slot] = ++this.count) - 1;
  }

  /** The state with a key, or -1. */
  known(place: number, set: number, more: number): number {
    return this.table[this.slotOf(place, set, more)] - 1;
  }

  place(state: number): number {
    return this.records[STRIDE * state];
  }
  set(state: number): number {
    return this.records[STRIDE * state + 1];
  }
  more(state: number): number {
    return this.records[STRIDE * state + 2];
  }
  first(state: number): number {
    return this.records[STRIDE * state + FIRST];
  }
  end(state: number): number {
    return this.records[STRIDE * state + END];
  }

  add(state: number, label: number, mask: number, cost: number): void {
    const { records } = this;
    const at = STRIDE * state;
    if (records[at + END] === records[at + ROOM]) this.move(at);
    const entry = records[at + END];
    this.entries[entry] = label;
    this.entries[entry + ENTRY_MASK] = mask;
    this.entries[entry + ENTRY_COST] = cost;
    records[at + END] += ENTRY;
  }

  /** Puts a state's last entry in the place of another. */
  remove(state: number, entry: number): void {
    const last = (this.records[STRIDE * state + END] -= ENTRY);
    for (let at = 0; at < ENTRY; at++) this.entries[entry + at] = this.entries[last + at];
  }

  /** The slot that holds a key, or the free one where it belongs. */
  private slotOf(place: number, set: number, more: number): number {
    const { table, records } = this;
    let slot = mix(mix(mix(set) + more) + place) & (table.length - 1);
    for (; table[slot] !== 0; slot = (slot + 1) & (table.length - 1)) {
      const at = STRIDE * (table[slot] - 1);
      if (records[at] === place && records[at + 1] === set && records[at + 2] === more) break;
    }
    return slot;
  }

  private move(at: number): void {
    const { records, used } = this;
    const first = records[at + FIRST];
    const size = records[at + END] - first;
    this.used += Math.max(ENTRY, 2 * size);
    if (this.used > this.entries.length) this.entries = this.memory.grow(this.entries, this.used);
    for (let index = 0; index < size; index++)
      this.entries[used + index] = this.entries[first + index];
    records[at + FIRST] = used;
    records[at + END] = used + size;
    records[at + ROOM] = this.used;
  }

  private grow(): void {
    const records = (this.records = this.memory.grow(this.records));
    const table = (this.table = this.memory.grow(this.table).fill(0));
    for (let state = 0, at = 0; state < this.count; state++, at += STRIDE)
      table[this.slotOf(records[at], records[at + 1], records[at + 2])] = state + 1;
  }
}
