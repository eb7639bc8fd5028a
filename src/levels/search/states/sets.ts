import type { Memory } from "../stores/memory.js";
import { holds, raises, variableOf } from "../task/literal.js";
import type { Changes, Task } from "../task/task.js";

export const EMPTY_SET = 0;

export function mix(value: number): number {
  const half = Math.imul(value ^ (value >>> 15), 0x2c1b3c6d);
  return Math.imul(half ^ (half >>> 13), 0x297a2d39) ^ (half >>> 16);
}

/** Interned sets of integers: each is stored once, sorted, so equal sets have equal ids. */
export class Sets {
  count = 1;
  /** A set's members lie from `first(set)` up to `first(set + 1)`. */
  members: Int32Array;
  /** Two numbers a set: its first member's index, and a hash. */
  private records: Int32Array;
  /** Open addressing. Each slot holds a set, or 0. */
  private table: Int32Array;
  /** The last set that was asked for as an object. */
  private loaded = { set: EMPTY_SET, values: new Set<number>() };

  constructor(private readonly memory: Memory) {
    this.members = memory.ints(64);
    this.records = memory.ints(64);
    this.table = memory.ints(64);
  }

  first(set: number): number {
    return this.records[2 * set];
  }

  list(set: number): number[] {
    return [...this.members.subarray(this.first(set), this.first(set + 1))];
  }

  has(set: number, value: number): boolean {
    const { members } = this;
    for (let at = this.first(set), end = this.first(set + 1); at < end; at++) {
      if (members[at] >= value) return members[at] === value;
    }
    return false;
  }

  of(values: Iterable<number>): number {
    const sorted = Int32Array.from(new Set(values)).sort();
    const start = this.reserve(sorted.length);
    this.members.set(sorted, start);
    return this.intern(
      start + sorted.length,
      sorted.reduce((hash, it) => hash ^ mix(~it), 0),
    );
  }

  with(set: number, value: number): number {
    return this.has(set, value) ? set : this.toggle(set, value);
  }

  without(set: number, value: number): number {
    return this.has(set, value) ? this.toggle(set, value) : set;
  }

  /** The true variables after an edge, or -1 if they forbid it. Those that it only takes are left out. */
  after(set: number, task: Task, edge: number): number {
    if (task.changes) return this.afterChanges(set, task.changes, edge);
    const { literals } = task;
    const [first, end] = [task.firstLiteral(edge), task.firstLiteral(edge + 1)];
    const last = this.first(set + 1);
    let from = this.first(set);
    let to = first < end ? this.reserve(last - from + end - first) : 0;
    let hash = this.records[2 * set + 1];
    let hasChanged = false;
    const { members } = this;
    for (let at = first; at < end; at++) {
      const variable = variableOf(literals[at]);
      while (from < last && members[from] < variable) members[to++] = members[from++];
      if (!holds(literals[at], from < last && members[from] === variable)) return -1;
      if (!raises(literals[at])) continue;
      members[to++] = variable;
      hash ^= mix(~variable);
      hasChanged = true;
    }
    if (!hasChanged) return set;
    while (from < last) members[to++] = members[from++];
    return this.intern(to, hash);
  }

  private afterChanges(set: number, changes: Changes, edge: number): number {
    if (this.loaded.set !== set) this.loaded = { set, values: new Set(this.list(set)) };
    const after = changes.after(edge, this.loaded.values);
    return after === this.loaded.values ? set : after ? this.of(after) : -1;
  }

  private toggle(set: number, value: number): number {
    let from = this.first(set);
    const end = this.first(set + 1);
    let to = this.reserve(end - from + 1);
    const { members } = this;
    while (from < end && members[from] < value) members[to++] = members[from++];
    if (from < end && members[from] === value) from++;
    else members[to++] = value;
    while (from < end) members[to++] = members[from++];
    return this.intern(to, this.records[2 * set + 1] ^ mix(~value));
  }

  /** Makes room for one more set of this size, and returns where its members go. */
  private reserve(size: number): number {
    const { memory } = this;
    const start = this.first(this.count);
    if (start + size > this.members.length) this.members = memory.grow(this.members, start + size);
    if (2 * this.count + 4 <= this.records.length) return start;
    this.records = memory.grow(this.records);
    const table = (this.table = memory.grow(this.table).fill(0));
    for (let set = 1; set < this.count; set++) {
      let slot = this.records[2 * set + 1] & (table.length - 1);
      while (table[slot] !== 0) slot = (slot + 1) & (table.length - 1);
      table[slot] = set;
    }
    return start;
  }

  /** The id of the set that has just been written after the last one, up to `end`. */
  private intern(end: number, hash: number): number {
    const { records, table, count } = this;
    if (end === this.first(count)) return EMPTY_SET;
    records[2 * count + 2] = end;
    let slot = hash & (table.length - 1);
    for (; table[slot] !== 0; slot = (slot + 1) & (table.length - 1)) {
      if (records[2 * table[slot] + 1] === hash && this.isSame(table[slot], count))
        return table[slot];
    }
    records[2 * count + 1] = hash;
    return (table[slot] = this.count++);
  }

  private isSame(a: number, b: number): boolean {
    const size = this.first(a + 1) - this.first(a);
    if (size !== this.first(b + 1) - this.first(b)) return false;
    for (let at = 0; at < size; at++) {
      if (this.members[this.first(a) + at] !== this.members[this.first(b) + at]) return false;
    }
    return true;
  }
}
