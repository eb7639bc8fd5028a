import type { Memory } from "./memory.js";
import { Heap } from "./heap.js";

/**
 * A priority queue for integer keys that often tie. Items of one key form a linked list, and only
 * the list is in the heap. A direct-mapped cache finds a key's list; on a miss the key gets a
 * second list, which costs time but not order.
 */
export class BucketQueue {
  private readonly heap: Heap;
  /** Two numbers a link: item, next link. Link 0 ends a list. */
  private links: Int32Array;
  private linkCount = 1;
  private freeLinks = 0;
  private cachedKeys: Float64Array;
  private cachedLists: Int32Array;

  constructor(private readonly memory: Memory) {
    this.heap = new Heap(memory);
    this.links = memory.ints(16);
    this.cachedKeys = memory.floats(8);
    this.cachedLists = memory.ints(8);
  }

  leastKey(): number {
    return this.heap.leastKey();
  }

  push(key: number, item: number): void {
    const link = this.newLink();
    const { links, cachedKeys, cachedLists } = this;
    const slot = this.slotOf(key);
    const list = cachedKeys[slot] === key ? cachedLists[slot] : 0;
    links[2 * link] = item;
    links[2 * link + 1] = links[2 * list + 1];
    if (list !== 0) {
      links[2 * list + 1] = link;
    } else {
      cachedKeys[slot] = key;
      cachedLists[slot] = link;
      this.heap.push(key, link);
    }
  }

  pop(): number {
    const { links, heap } = this;
    const list = heap.leastItem();
    let link = links[2 * list + 1];
    if (link !== 0) {
      links[2 * list + 1] = links[2 * link + 1];
    } else {
      const slot = this.slotOf(heap.leastKey());
      if (this.cachedLists[slot] === list) this.cachedLists[slot] = 0;
      link = heap.pop();
    }
    links[2 * link + 1] = this.freeLinks;
    this.freeLinks = link;
    return links[2 * link];
  }

  private slotOf(key: number): number {
    return (Math.imul(key, 0x9e3779b1) >>> 16) & (this.cachedLists.length - 1);
  }

  private newLink(): number {
    const link = this.freeLinks;
    if (link !== 0) {
      this.freeLinks = this.links[2 * link + 1];
      return link;
    }
    if (2 * this.linkCount === this.links.length) {
      this.links = this.memory.grow(this.links);
      this.cachedKeys = this.memory.grow(this.cachedKeys);
      this.cachedLists = this.memory.grow(this.cachedLists).fill(0);
    }
    return this.linkCount++;
  }
}
