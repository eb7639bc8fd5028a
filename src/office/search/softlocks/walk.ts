import type { States } from "../forward/states.js";
import { OUTSIDE, START } from "../graph/graph.js";
import { Heap } from "../stores/heap.js";
import { Lists } from "../stores/lists.js";
import type { Hazards } from "./hazards.js";

const STATE = 0;
/** An index into `masks`. */
const TAKEN = 1;
const EFFORT = 2;
const PARENT = 3;
const EDGE = 4;
const STRIDE = 5;

/**
 * Dijkstra's algorithm over states and the tracked coins taken. A label is dropped if another at its
 * state has no more effort and a subset of its coins, since that one is at least as near to a softlock.
 */
export class Walk {
  private count = 0;
  private records: Float64Array;
  private readonly masks: bigint[] = [];
  private readonly queue: Heap;
  /** For each state, its labels. */
  private readonly labels: Lists;

  constructor(
    private readonly level: Hazards,
    private readonly states: States,
    private readonly tracked: bigint,
    /** If given, only the places with a 1 are walked to. */
    private readonly atRisk?: Int32Array,
  ) {
    const { memory } = level.graph;
    this.records = memory.floats(16 * STRIDE);
    this.queue = new Heap(memory);
    this.labels = new Lists(memory);
    this.add(0, this.masks.push(level.coinsAt(START) & tracked) - 1, 0, -1, -1);
  }

  state(label: number): number {
    return this.records[label * STRIDE + STATE];
  }
  effort(label: number): number {
    return this.records[label * STRIDE + EFFORT];
  }
  place(label: number): number {
    return this.states.place(this.state(label));
  }
  taken(label: number): bigint {
    return this.masks[this.records[label * STRIDE + TAKEN]];
  }

  /** The label of least effort that has not been visited, or -1. */
  next(): number {
    while (this.queue.size > 0) {
      const effort = this.queue.leastKey();
      const label = this.queue.pop();
      if (!this.isDominated(this.state(label), this.taken(label), effort, label)) return label;
    }
    return -1;
  }

  expand(label: number): void {
    const { level, states, masks, tracked } = this;
    const { graph } = level;
    const place = this.place(label);
    for (let edge = graph.firstEdge(place); edge < graph.expand(place); edge++) {
      if (graph.target(edge) === OUTSIDE || this.atRisk?.[graph.target(edge)] === 0) continue;
      const state = states.after(this.state(label), edge);
      if (state < 0) continue;
      const effort = this.effort(label) + graph.actions[graph.action(edge)].effort;
      let mask = this.records[label * STRIDE + TAKEN];
      const taken =
        tracked === 0n ? 0n : masks[mask] | (level.coinsAt(graph.target(edge)) & tracked);
      if (this.isDominated(state, taken, effort, -1)) continue;
      if (taken !== masks[mask]) {
        graph.memory.charge(32 + level.maskBytes);
        mask = masks.push(taken) - 1;
      }
      this.add(state, mask, effort, label, edge);
    }
  }

  edgesTo(label: number): number[] {
    const edges: number[] = [];
    for (let at = label; at > 0; at = this.records[at * STRIDE + PARENT])
      edges.push(this.records[at * STRIDE + EDGE]);
    return edges.reverse();
  }

  release(): void {
    this.queue.release();
    this.labels.release();
    this.level.graph.memory.release(this.records);
  }

  private isDominated(state: number, taken: bigint, effort: number, itself: number): boolean {
    const { labels } = this;
    for (let link = labels.first(state); link !== 0; link = labels.next(link)) {
      const other = labels.value(link);
      if (other === itself || this.effort(other) > effort) continue;
      if (this.tracked === 0n || (this.taken(other) & taken) === this.taken(other)) return true;
    }
    return false;
  }

  private add(state: number, mask: number, effort: number, parent: number, edge: number): void {
    const label = this.count++;
    if (this.count * STRIDE > this.records.length)
      this.records = this.level.graph.memory.grow(this.records);
    this.records.set([state, mask, effort, parent, edge], label * STRIDE);
    this.labels.add(state, label);
    this.queue.push(effort, label);
  }
}
