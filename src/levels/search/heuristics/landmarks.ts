import type { Memory } from "../stores/memory.js";

/** A landmark's record: its cost, where the record ends, and then its operators. */
const COST = 0;
const END = 1;
const OPERATORS = 2;

/** The landmarks of a search, which states share. A landmark is known by where its record begins. */
export class Landmarks {
  private records: Int32Array;
  private used = 0;

  constructor(private readonly memory: Memory) {
    this.records = memory.ints(1024);
  }

  /** Its cost is that of its cheapest operator. */
  add(operators: readonly number[], costs: Int32Array): number {
    const landmark = this.used;
    this.used += OPERATORS + operators.length;
    if (this.used > this.records.length) this.records = this.memory.grow(this.records, this.used);
    this.records[landmark + COST] = operators.reduce(
      (least, it) => Math.min(least, costs[it]),
      Infinity,
    );
    this.records[landmark + END] = this.used;
    this.records.set(operators, landmark + OPERATORS);
    return landmark;
  }

  cost(landmark: number): number {
    return this.records[landmark + COST];
  }

  holds(landmark: number, operator: number): boolean {
    const { records } = this;
    for (let at = landmark + OPERATORS; at < records[landmark + END]; at++)
      if (records[at] === operator) return true;
    return false;
  }

  /** Takes a landmark's cost from each of its operators. */
  charge(landmark: number, costs: Int32Array): void {
    const { records } = this;
    for (let at = landmark + OPERATORS; at < records[landmark + END]; at++)
      costs[records[at]] -= records[landmark + COST];
  }
}
