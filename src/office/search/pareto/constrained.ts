import { ParetoSearch } from "./pareto.js";
import type { Limit, Plan } from "../plans.js";
import { chordMultiplier } from "./multipliers.js";
import { replayEdges } from "../graph/replay.js";
import type { SearchContext } from "../context.js";
import { SLICE, type Task } from "../task.js";

/** Each multiplier makes every label slower to evaluate, so more than these do not pay. */
const MOST_MULTIPLIERS = 16;

/**
 * Finds the plan of least effort within a limit on risk that binds: a resource-constrained shortest
 * path. It runs the Pareto search, and whenever that has worked as long as a sweep takes, it sweeps
 * with one more Lagrange multiplier to tighten the bound. A plan that fails its replay refines the
 * abstraction and restarts the search.
 *
 * The context's graph must hold every edge of every plan that could be the answer.
 */
export class ConstrainedSearch {
  private search?: ParetoSearch;
  private pastLabels = 0;
  private readonly multipliers = new Set<number>();
  /** Work done since the last sweep. */
  private work = 0;

  constructor(
    private readonly context: SearchContext,
    private readonly sweepWork: number,
    /** The first multiplier to sweep with. */
    private hint?: number,
  ) {}

  get labels(): number {
    return this.pastLabels + (this.search?.labels.count ?? 0);
  }

  /** No plan within the latest limit has less effort, unless the context knows it already. */
  lowerBound(): number {
    return this.search?.lowerBound() ?? 0;
  }

  /**
   * The plan of least effort within the limit, if there is one. From one call to the next the limit
   * may only get stricter, and the search goes on where it was. `ceiling` gives an effort from which
   * on no plan is of interest, to this call or a later one.
   */
  *cheapest(limit: Limit, ceiling: () => number): Task<Plan | undefined> {
    const { context } = this;
    for (;;) {
      const search = (this.search ??= new ParetoSearch(
        context.graph,
        context.abstraction,
        context.bounds,
      ));
      const best = context.best(limit);
      search.restrict(limit, ceiling());
      const edges = search.runSlice(best?.effort ?? Infinity);
      if (edges) this.consider(search, edges);
      else if (search.lowerBound() >= (best?.effort ?? Infinity)) return best;
      yield SLICE;
      this.work += SLICE;
      if (this.work > this.sweepWork) yield* this.addMultiplier(limit);
    }
  }

  /** Sweeps with the multiplier that suits the limit, unless that has been done. */
  private *addMultiplier(limit: Limit): Task {
    const { context, multipliers } = this;
    this.work = 0;
    const multiplier = this.hint ?? chordMultiplier(context.plans, limit);
    this.hint = undefined;
    if (
      multiplier === undefined ||
      multipliers.has(multiplier) ||
      multipliers.size === MOST_MULTIPLIERS
    )
      return;
    multipliers.add(multiplier);
    yield* context.cheapestAt(multiplier);
  }

  private consider(search: ParetoSearch, edges: readonly number[]): void {
    const { context } = this;
    const { failed } = replayEdges(context.graph, edges);
    if (failed.length === 0) return void context.keep(edges);
    context.abstraction.refine(failed);
    this.pastLabels += search.labels.count;
    search.release();
    this.search = undefined;
  }
}
