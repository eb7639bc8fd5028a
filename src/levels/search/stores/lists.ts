import type { Memory } from "./memory.js";

/** For each fact, a list of numbers, newest first. Link 0 ends a list. */
export class Lists {
  private firsts: Int32Array;
  /** Two numbers a link: value, next link. */
  private links: Int32Array;
  private count = 1;

  constructor(private readonly memory: Memory) {
    this.firsts = memory.ints(16);
    this.links = memory.ints(16);
  }

  add(fact: number, value: number): void {
    if (fact >= this.firsts.length) this.firsts = this.memory.grow(this.firsts, fact + 1);
    if (2 * this.count === this.links.length) this.links = this.memory.grow(this.links);
    this.links[2 * this.count] = value;
    this.links[2 * this.count + 1] = this.firsts[fact];
    this.firsts[fact] = this.count++;
  }

  first(fact: number): number {
    return fact < this.firsts.length ? this.firsts[fact] : 0;
  }
  next(link: number): number {
    return this.links[2 * link + 1];
  }
  value(link: number): number {
    return this.links[2 * link];
  }
}
