import type { Memory } from "../../stores/memory.js";
import type { Bound } from "../../heuristics/bound.js";
import { LagrangianBound, type SweptBounds } from "../../heuristics/lagrangian.js";
import { CERTAIN, Chances } from "../../states/chances.js";
import { type Task, END, START } from "../../task/task.js";
import { Labels, NO_LABEL } from "./labels.js";
import { States } from "../../states/states.js";
import { allows, atLeast, type Limit } from "../../plans.js";
import { Heap } from "../../stores/heap.js";
import type { Abstraction } from "./abstraction.js";
import { wholeEffort } from "../../heuristics/cost-function.js";
import { SLICE } from "../../work.js";

/**
 * Multi-objective A* by regression from the end to the start, for plans within a limit on risk.
 * A label's cost is its effort, and its tag is the id of its exact chance. A label is dropped if
 * another at its place has no more effort, no less chance and a subset of its subgoals.
 *
 * Between slices it may be given more bounds, a stricter limit or a lower ceiling. An older label
 * is evaluated again when it leaves the queue.
 */
export class ParetoSearch {
  readonly labels: Labels;
  private limit = atLeast(0);
  private ceiling = Infinity;
  /** The key of the label being expanded. It still counts if memory runs out meanwhile. */
  private taken = Infinity;
  /** Labels from this id on were evaluated with the present limit and bounds. */
  private firstFresh = 0;
  private boundsSeen = 0;
  private readonly bound: Bound;
  private readonly chances: Chances;
  private readonly queue: Heap;
  /** For each place, the labels expanded there. */
  private readonly expanded: States;

  constructor(
    private readonly task: Task,
    memory: Memory,
    private readonly abstraction: Abstraction,
    private readonly bounds: readonly SweptBounds[],
  ) {
    this.labels = new Labels(task, memory);
    this.chances = new Chances(task.actions, memory);
    const spareRisk = (label: number): number =>
      this.limit.risk - this.chances.risk(this.labels.tag(label));
    this.bound = new LagrangianBound(bounds, spareRisk);
    this.queue = new Heap(memory);
    this.expanded = new States(memory);
    this.extend(NO_LABEL, END, 0);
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
   * Expands labels whose bound is below `effort`, for one slice. If it completes a plan within the
   * limit, it returns the edges. No plan is cheaper, but only a replay can say whether this one is
   * legal.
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

  /** Returns whether the label is a whole plan within the limit. */
  private take(label: number, key: number): boolean {
    const { labels } = this;
    const place = labels.place(label);
    const effort = label < this.firstFresh ? this.leastEffort(label) : key;
    if (effort > key) {
      this.enqueue(effort, label);
    } else if (place === START && labels.holes(label) === 0) {
      return allows(this.limit, this.chances.exact(labels.tag(label)));
    } else if (labels.close(label, this.expanded, this.expanded.find(place, 0, 0), this.chances)) {
      this.extend(label, place, key);
    }
    return false;
  }

  private extend(parent: number, place: number, key: number): void {
    const { task, labels } = this;
    const chance = parent === NO_LABEL ? CERTAIN : labels.tag(parent);
    for (let edge = task.firstInto(place); edge >= 0; edge = task.nextInto(edge)) {
      const action = task.action(edge);
      const effort = labels.cost(parent) + task.actions[action].effort;
      const product = this.chances.times(chance, action);
      const label = labels.regress(parent, edge, effort, product, this.abstraction);
      if (label === NO_LABEL) continue;
      if (this.enqueue(Math.max(key, this.leastEffort(label)), label)) labels.keep();
    }
  }

  private enqueue(effort: number, label: number): boolean {
    const worthwhile = wholeEffort(effort) < this.ceiling;
    if (worthwhile) this.queue.push(effort, label);
    return worthwhile;
  }

  /** A lower bound on the effort of a plan within the limit that ends as this label does. */
  private leastEffort(label: number): number {
    return this.labels.cost(label) + this.bound.estimate(this.labels, label);
  }
}
