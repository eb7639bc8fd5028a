import type { Arrivals } from "../bounds/lower-bounds.js";
import { CERTAIN, Chances } from "./chances.js";
import { type Graph, OUTSIDE, START } from "../graph/graph.js";
import { Labels, NO_LABEL } from "../regression/labels.js";
import { Lists } from "../stores/lists.js";
import { allows, atLeast, type Limit } from "../plans.js";
import { Queue } from "../stores/heap.js";
import type { Recall } from "../regression/abstraction.js";
import { wholeEffort } from "../bounds/cost-function.js";
import { SLICE } from "../task.js";

const BOUND_WORK = 1 / 8;

/**
 * A* from the outside back to the start, for plans within a limit on risk. A label's cost is its
 * effort and its tag is its exact chance; at each place only those that no other covers go on.
 *
 * It may be given more bounds, a stricter limit or a lower ceiling between slices, since an older
 * label is priced again when its turn comes.
 */
export class ParetoSearch {
  readonly labels: Labels;
  private limit = atLeast(0);
  private ceiling = Infinity;
  /** The key of the label in hand, which still counts if memory runs out while it is expanded. */
  private taken = Infinity;
  /** Labels from this one on were priced with the present limit and bounds. */
  private firstFresh = 0;
  private boundsSeen = 0;
  private readonly chances: Chances;
  private readonly queue: Queue;
  /** For each place, the labels expanded there. */
  private readonly expanded: Lists;

  constructor(
    private readonly graph: Graph,
    private readonly recall: Recall,
    private readonly bounds: readonly Arrivals[],
  ) {
    this.labels = new Labels(graph);
    this.chances = new Chances(graph.actions, graph.memory);
    this.queue = new Queue(graph.memory);
    this.expanded = new Lists(graph.memory);
    this.extend(NO_LABEL, OUTSIDE, 0);
  }

  /** Drops, from now on, what is not within the limit or cannot take less effort than the ceiling. */
  restrict(limit: Limit, ceiling: number): void {
    if (limit !== this.limit || this.bounds.length !== this.boundsSeen) {
      this.firstFresh = this.labels.count;
    }
    this.limit = limit;
    this.boundsSeen = this.bounds.length;
    this.ceiling = ceiling;
  }

  /** No plan that has been neither dropped nor returned has less effort. */
  lowerBound(): number {
    return wholeEffort(Math.min(this.queue.leastKey(), this.taken));
  }

  /**
   * Takes labels that may lead to less than `effort`, for one slice. Stops at a whole plan
   * within the limit and returns its edges: none is cheaper, but only a replay can say if it is legal.
   */
  runSlice(effort: number): number[] | undefined {
    const { labels, queue } = this;
    this.taken = Infinity;
    for (const end = labels.work + SLICE; labels.work < end && this.lowerBound() < effort;) {
      this.taken = queue.leastKey();
      const label = queue.pop();
      if (this.take(label, this.taken)) return labels.edges(label);
      this.taken = Infinity;
    }
    return undefined;
  }

  release(): void {
    for (const part of [this.labels, this.chances, this.queue, this.expanded]) part.release();
  }

  /** Returns whether the label is a whole plan within the limit. */
  private take(label: number, key: number): boolean {
    const { labels } = this;
    const place = labels.place(label);
    const effort = label < this.firstFresh ? this.leastEffort(label) : key;
    if (effort > key) {
      this.enqueue(effort, label);
    } else if (place === START && labels.holes(label) === 0) {
      return allows(this.limit, this.chances.exact(labels.tag(label)));
    } else if (!this.isCovered(label, place)) {
      this.expanded.add(place, label);
      this.extend(label, place, key);
    }
    return false;
  }

  private isCovered(label: number, place: number): boolean {
    const { labels, chances, expanded } = this;
    const chance = labels.tag(label);
    for (let link = expanded.first(place); link !== 0; link = expanded.next(link)) {
      const other = expanded.value(link);
      if (labels.covers(other, label) && chances.isAtLeast(labels.tag(other), chance)) return true;
    }
    return false;
  }

  private extend(parent: number, place: number, key: number): void {
    const { graph, labels } = this;
    const chance = parent === NO_LABEL ? CERTAIN : labels.tag(parent);
    for (let edge = graph.firstInto(place); edge >= 0; edge = graph.nextInto(edge)) {
      const action = graph.action(edge);
      const effort = labels.cost(parent) + graph.actions[action].effort;
      const product = this.chances.times(chance, action);
      const label = labels.draft(parent, edge, effort, product, this.recall);
      if (label === NO_LABEL) continue;
      if (this.enqueue(Math.max(key, this.leastEffort(label)), label)) labels.keep();
    }
  }

  private enqueue(effort: number, label: number): boolean {
    const worthwhile = wholeEffort(effort) < this.ceiling;
    if (worthwhile) this.queue.push(effort, label);
    return worthwhile;
  }

  /**
   * A lower bound on the effort of a plan within the limit that ends as this label does: the way to
   * the label has a least cost on each scale, and at most the risk that the label leaves spare.
   */
  private leastEffort(label: number): number {
    const { labels } = this;
    const spare = this.limit.risk - this.chances.risk(labels.tag(label));
    if (spare < 0) return Infinity;
    let least = 0;
    labels.work += BOUND_WORK * this.bounds.length;
    for (const arrivals of this.bounds) {
      least = Math.max(least, arrivals.scale.leastEffort(arrivals.bound(labels, label), spare));
    }
    return labels.cost(label) + least;
  }
}
