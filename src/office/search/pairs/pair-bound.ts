import type { Bound } from "../bounds/bound.js";
import type { CostFunction } from "../bounds/cost-function.js";
import { LowerBounds } from "../bounds/lower-bounds.js";
import type { Graph } from "../graph/graph.js";
import { needsOpen } from "../graph/literal.js";
import type { Labels } from "../regression/labels.js";
import type { Task } from "../task.js";
import { ALWAYS, PairIndex } from "./pair-index.js";
import { type PairCosts, pairCosts, pairCostsWork } from "./pair-search.js";

/** The costs gain less each time that they are computed, so each wait is this much longer. */
const WAIT_GROWTH = 1.5;

/**
 * The h² heuristic: the cost of the dearest pair among a label's place and subgoals. It sees what the
 * other bounds cannot, such as the detour to smash a cell while the one before it stays whole.
 *
 * Admissible: a head that meets all the subgoals meets each pair of them.
 *
 * It serves the sweeps of one cost function. They prove more with it, and it is higher for what they
 * have proven, so its costs are computed again as they go on. That needs the whole graph, pruned, and
 * until then the bound is 0.
 */
export class PairBound implements Bound {
  /** For each fact, the most that any of the sweeps has proven. */
  private readonly proven: LowerBounds;
  private index?: PairIndex;
  private pairs?: PairCosts;
  /** The sweeps' work since the costs were computed. */
  private work = 0;

  constructor(
    private readonly graph: Graph,
    costFunction: CostFunction,
    /** How much the sweeps must work before the costs are computed, as a share of the work of that. */
    private wait: number,
  ) {
    this.proven = new LowerBounds(graph, costFunction);
  }

  estimate(labels: Labels, label: number): number {
    if (this.pairs === undefined) return 0;
    const { index, costs, horizon } = this.pairs;
    const { subgoals } = labels;
    const place = index.rowOf(labels.place(label)) * index.columns;
    const first = labels.firstSubgoal(label);
    const end = labels.firstSubgoal(label + 1);
    let bound = costs[place + ALWAYS];
    for (let at = first; at < end; at++) {
      const column = index.columnOf(subgoals[at]);
      if (costs[place + column] > bound) bound = costs[place + column];
      // Two whole cells cost nothing together.
      if (!needsOpen(subgoals[at])) continue;
      for (let other = first; other < end; other++) {
        const cost = costs[column * index.columns + index.columnOf(subgoals[other])];
        if (cost > bound) bound = cost;
      }
    }
    return bound < horizon ? bound : horizon;
  }

  /** Takes in what a sweep has proven. */
  learn(lowerBounds: LowerBounds): void {
    this.proven.raiseTo(lowerBounds);
  }

  /** Counts some work of a running sweep, and computes the costs as far as `most` if they are due. */
  *keepUp(lowerBounds: LowerBounds, work: number, most: number): Task {
    const { graph } = this;
    this.work += work;
    // Until one sweep has ended, too little is proven for the costs to be of use.
    if (!graph.pairs || this.proven.costs.length === 0) return;
    const index = (this.index ??= new PairIndex(graph));
    const needed = pairCostsWork(graph, index);
    if (needed === Infinity || this.work < this.wait * needed) return;
    this.work = 0;
    this.wait = Math.max(1, this.wait * WAIT_GROWTH);
    this.learn(lowerBounds);
    const pairs = yield* pairCosts(graph, index, this.proven, most);
    if (this.pairs) graph.memory.release(this.pairs.costs);
    this.pairs = pairs;
  }
}
