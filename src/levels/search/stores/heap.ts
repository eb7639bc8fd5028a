import type { Memory } from "./memory.js";

/** A binary min-heap of integers, in typed arrays. */
export class Heap {
  size = 0;
  private keys: Float64Array;
  private items: Int32Array;

  constructor(private readonly memory: Memory) {
    this.keys = memory.floats(64);
    this.items = memory.ints(64);
  }

  leastKey(): number {
    return this.size === 0 ? Infinity : this.keys[0];
  }

  leastItem(): number {
    return this.items[0];
  }

  push(key: number, item: number): void {
    if (this.size === this.keys.length) {
      this.keys = this.memory.grow(this.keys);
      this.items = this.memory.grow(this.items);
    }
    const { keys, items } = this;
    let at = this.size++;
    while (at > 0) {
      const parent = (at - 1) >> 1;
      if (keys[parent] <= key) break;
      keys[at] = keys[parent];
      items[at] = items[parent];
      at = parent;
    }
    keys[at] = key;
    items[at] = item;
  }

  pop(): number {
    const { keys, items } = this;
    const least = items[0];
    const size = --this.size;
    const key = keys[size];
    let at = 0;
    for (let child = 1; child < size; child = 2 * at + 1) {
      if (child + 1 < size && keys[child + 1] < keys[child]) child++;
      if (keys[child] >= key) break;
      keys[at] = keys[child];
      items[at] = items[child];
      at = child;
    }
    keys[at] = key;
    items[at] = items[size];
    return least;
  }
}
