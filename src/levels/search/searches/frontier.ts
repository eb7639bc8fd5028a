import { Heap } from "../stores/heap.js";
import type { Memory } from "../stores/memory.js";

/** The open list of Dijkstra's algorithm, for many small searches of a large graph: each pays only for what it touches. */
export class Frontier {
  /** For each node, the least cost so far, and what the caller said that it came by. */
  readonly costs: Float64Array;
  readonly via: Int32Array;
  private readonly queue: Heap;
  private touched: number[] = [];

  constructor(nodes: number, memory: Memory) {
    this.costs = memory.floats(nodes).fill(Infinity);
    this.via = memory.ints(nodes);
    this.queue = new Heap(memory);
  }

  restart(nodes: readonly number[], cost = 0): void {
    for (const node of this.touched) this.costs[node] = Infinity;
    this.touched = [];
    this.queue.size = 0;
    for (const node of nodes) this.reach(node, cost, -1);
  }

  reach(node: number, cost: number, via: number): void {
    if (cost >= this.costs[node]) return;
    if (this.costs[node] === Infinity) this.touched.push(node);
    this.costs[node] = cost;
    this.via[node] = via;
    this.queue.push(cost, node);
  }

  /** Settles the nearest node, or gives -1 if none is left. */
  next(): number {
    for (const { queue } = this; queue.size > 0;) {
      const cost = queue.leastKey();
      const node = queue.pop();
      if (cost === this.costs[node]) return node;
    }
    return -1;
  }
}
