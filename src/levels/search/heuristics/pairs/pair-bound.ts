import type { Bound } from "../bound.js";
import type { CostFunction } from "../cost-function.js";
import { LowerBounds } from "../lower-bounds.js";
import type { Task } from "../../task/task.js";
import type { Labels } from "../../engines/regression/labels.js";
import type { Work } from "../../work.js";
import { ALWAYS, PairIndex } from "./pair-index.js";
import { pairCostsWork, PairSearch } from "./pair-search.js";

/** The costs gain less each time that they are computed, so each wait is this much longer. */
const WAIT_GROWTH = 1.5;

/**
 * The h² heuristic: the cost of the dearest pair among a label's place and subgoals. It sees what the
 * other bounds cannot, such as the detour to smash a cell while the one before it stays whole.
 *
 * Admissible: a head that meets all the subgoals meets each pair of them.
 *
 * It serves the sweeps of one cost function. They prove more with it, and it is higher for what they
 * have proven, so its costs are computed again as they go on. That needs the whole task, pruned, and
 * until then the bound is 0.
 */
export class PairBound implements Bound {
  /** For each fact, the most that any of the sweeps has proven. */
  private readonly proven: LowerBounds;
  private index?: PairIndex;
  private pairs?: PairSearch;
  /** The sweeps' work since the costs were computed. */
  private work = 0;
  /** The columns of the label in hand. */
  private readonly columns = [ALWAYS];

  constructor(
    private readonly task: Task,
    costFunction: CostFunction,
    /** How much the sweeps must work before the costs are computed, as a share of the work of that. */
    private wait: number,
  ) {
    this.proven = new LowerBounds(task, costFunction);
  }

  estimate(labels: Labels, label: number): number {
    if (this.pairs === undefined) return 0;
    const { index, costs, horizon } = this.pairs;
    const { columns } = this;
    const place = index.rowOf(labels.place(label)) * index.columns;
    const first = labels.firstSubgoal(label);
    const count = labels.firstSubgoal(label + 1) - first;
    let bound = costs[place + ALWAYS];
    for (let one = 0; one < count; one++) {
      const column = (columns[one] = index.columnOf(labels.subgoals[first + one]));
      if (costs[place + column] > bound) bound = costs[place + column];
      const row = column * index.columns;
      for (let other = 0; other < one; other++)
        if (costs[row + columns[other]] > bound) bound = costs[row + columns[other]];
    }
    return bound < horizon ? bound : horizon;
  }

  /** Takes in what a sweep has proven. */
  learn(lowerBounds: LowerBounds): void {
    this.proven.raiseTo(lowerBounds);
  }

  /** Counts some work of a running sweep, and computes the costs as far as `most` if they are due. */
  *keepUp(lowerBounds: LowerBounds, work: number, most: number): Work {
    const { task } = this;
    this.work += work;
    // Until one sweep has ended, too little is proven for the costs to be of use.
    if (!task.mutexes || this.proven.costs.length === 0) return;
    const index = (this.index ??= new PairIndex(task));
    const needed = pairCostsWork(task, index);
    if (needed === Infinity || this.work < this.wait * needed) return;
    this.work = 0;
    this.wait = Math.max(1, this.wait * WAIT_GROWTH);
    this.learn(lowerBounds);
    const pairs = yield* new PairSearch(task, index, this.proven).run(most);
    this.pairs?.memory.free();
    this.pairs = pairs;
  }
}
