import { BucketQueue } from "../../stores/bucket-queue.js";
import type { Memory } from "../../stores/memory.js";
import { SLICE, type Work } from "../../work.js";

/** A label's record. */
export const STATE = 0;
export const HOLES = 1;
export const CHANCE = 2;
export const PARENT = 3;
export const EDGE = 4;
/** The label that it was merged with, and its holes before that. */
export const TWIN = 5;
export const OWN_HOLES = 6;
/** 1 if it need not be expanded. */
export const IS_DROPPED = 7;
const NEWEST_LINK = 8;
const STRIDE = 9;

/** A link's record: the label that it comes from, its loss, and the next link to the same label. */
const LINK = 3;
/** A greater loss is stored as this, which keeps the bounds true. */
const MOST_LOSS = 2 ** 30;

export const NO_LABEL = 0;

/**
 * The labels of a search. Each has a link from every label that has it as a successor, or whose own successor
 * it stands in for. A link's loss is how much dearer a plan is for coming that way.
 */
export class LabelGraph {
  count = 1;
  efforts: Float64Array;
  private records: Int32Array;
  private links: Int32Array;
  private linkCount = 1;

  constructor(private readonly memory: Memory) {
    this.records = memory.ints(64 * STRIDE);
    this.efforts = memory.floats(64);
    this.links = memory.ints(64 * LINK);
  }

  get(label: number, field: number): number {
    return this.records[label * STRIDE + field];
  }

  set(label: number, field: number, value: number): void {
    this.records[label * STRIDE + field] = value;
  }

  add(effort: number): number {
    const { memory, count } = this;
    if (count === this.efforts.length) {
      const length = Math.ceil(count * (memory.spare > 6 * this.records.byteLength ? 2 : 1.25));
      this.records = memory.grow(this.records, length * STRIDE, 1);
      this.efforts = memory.grow(this.efforts, length, 1);
    }
    this.efforts[count] = effort;
    return this.count++;
  }

  link(from: number, to: number, loss: number): void {
    const at = LINK * this.linkCount++;
    if (at === this.links.length) this.links = this.memory.grow(this.links);
    const { links } = this;
    links[at] = from;
    links[at + 1] = Math.min(loss, MOST_LOSS);
    links[at + 2] = this.get(to, NEWEST_LINK);
    this.set(to, NEWEST_LINK, at);
  }

  /** Dijkstra's algorithm backward. Visits each label through which some plan is below a ceiling. */
  *forEachUseful(ends: readonly number[], ceiling: number, visit: (label: number) => void): Work {
    const { links, memory } = this;
    const totals = memory.floats(this.count).fill(ceiling);
    const queue = new BucketQueue(memory);
    const reach = (label: number, total: number): void => {
      if (label !== NO_LABEL && total < totals[label]) queue.push((totals[label] = total), label);
    };
    for (const end of ends) reach(end, this.efforts[end]);
    for (let count = 1, total; (total = queue.leastKey()) < Infinity; count++) {
      if (count % (4 * SLICE) === 0) yield SLICE;
      const label = queue.pop();
      if (total > totals[label]) continue;
      visit(label);
      for (let at = this.get(label, NEWEST_LINK); at !== 0; at = links[at + 2])
        reach(links[at], total + links[at + 1]);
    }
  }
}
