import { ParetoSearch } from "./pareto.js";
import type { Limit, Plan } from "../plans.js";
import { chordPrice } from "./multipliers.js";
import { replayEdges } from "../regression/abstraction.js";
import type { Survey } from "../context.js";
import { SLICE, type Task } from "../task.js";

/** Each scale makes every label dearer to price, so beyond these more do not pay. */
const MOST_SCALES = 16;

/**
 * Finds the plan of least effort within a limit that binds. It runs the Pareto search, and whenever
 * that has taken as long as a sweep does, sweeps on one more scale to tighten its bounds.
 *
 * The survey's graph must hold every edge of every plan that could be the answer.
 */
export class Tradeoffs {
  private search?: ParetoSearch;
  private pastLabels = 0;
  private readonly prices = new Set<number>();
  /** Work done since the last sweep. */
  private work = 0;

  constructor(
    private readonly survey: Survey,
    private readonly sweepWork: number,
    /** The price of risk to sweep at first. */
    private hint?: number,
  ) {}

  get labels(): number {
    return this.pastLabels + (this.search?.labels.count ?? 0);
  }

  /** No plan within the latest limit has less effort, unless the survey knows it already. */
  lowerBound(): number {
    return this.search?.lowerBound() ?? 0;
  }

  /**
   * The plan of least effort within the limit, if there is one. From one call to the next the limit
   * may only get stricter, and the search goes on where it was. `ceiling` gives an effort from which
   * on no plan is of interest, to this call or a later one.
   */
  *cheapest(limit: Limit, ceiling: () => number): Task<Plan | undefined> {
    const { survey } = this;
    for (;;) {
      const search = (this.search ??= new ParetoSearch(survey.graph, survey.recall, survey.bounds));
      const best = survey.best(limit);
      search.restrict(limit, ceiling());
      const edges = search.runSlice(best?.effort ?? Infinity);
      if (edges) this.consider(search, edges);
      else if (search.lowerBound() >= (best?.effort ?? Infinity)) return best;
      yield SLICE;
      this.work += SLICE;
      if (this.work > this.sweepWork) yield* this.sharpen(limit);
    }
  }

  /** Sweeps on the scale that suits the limit, unless that has been done. */
  private *sharpen(limit: Limit): Task {
    const { survey, prices } = this;
    this.work = 0;
    const price = this.hint ?? chordPrice(survey.plans, limit);
    this.hint = undefined;
    if (price === undefined || prices.has(price) || prices.size === MOST_SCALES) return;
    prices.add(price);
    yield* survey.cheapestAt(price);
  }

  private consider(search: ParetoSearch, edges: readonly number[]): void {
    const { survey } = this;
    const { failed } = replayEdges(survey.graph, edges);
    if (failed.length === 0) return void survey.keep(edges);
    survey.recall.learn(failed);
    this.pastLabels += search.labels.count;
    search.release();
    this.search = undefined;
  }
}
