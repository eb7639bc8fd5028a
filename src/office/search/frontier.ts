import type { Action } from "../rules/action.js";
import type { Puzzle } from "../rules/puzzle.js";
import { OUTSIDE } from "./graph/graph.js";
import { allows, asSafeAs, atLeast, limitOf, type Limit, type Plan, saferThan } from "./plans.js";
import { isSurelySafest } from "./pareto/products.js";
import { plainCostsOf } from "./bounds/cost-function.js";
import type { Search, Status } from "./search.js";
import { SearchContext, type ContextOptions } from "./context.js";
import { searchFor, type Stage, statusOf, type Task } from "./task.js";
import { ConstrainedSearch } from "./pareto/constrained.js";

export interface FrontierBounds {
  readonly status: Status;
  /** The best trades proven so far, by rising effort and chance. */
  readonly plans: readonly (readonly Action[])[];
  /** No trade that is missing from `plans` has less effort than this. */
  readonly lowerBound: number;
  readonly labels: number;
}

/** Searches for every plan, down to the least chance, that no other beats in effort and chance. */
export function createFrontierSearch(
  puzzle: Puzzle,
  options: ContextOptions = {},
): Search<FrontierBounds> {
  const frontier = new Frontier();
  const task = frontier.run(puzzle, options, () => limitOf(puzzle));
  return searchFor(task, (stage) => frontier.describe(stage));
}

/** One Pareto search, in which each point found raises the chance that the next must beat. */
export class Frontier {
  private context?: SearchContext;
  private constrained?: ConstrainedSearch;
  private readonly points: Plan[] = [];
  /** The cheapest plan within the last limit. One as cheap and safer may yet take its place. */
  private candidate?: Plan;

  /** `from` gives the limit of the first point, from a plan that is the safest or very nearly. */
  *run(puzzle: Puzzle, options: ContextOptions, from: (safe: Plan) => Limit): Task {
    const context = (this.context = new SearchContext(puzzle, options));
    const plainCosts = plainCostsOf(puzzle.actions);
    const { plan: safe, sweep } = yield* context.cheapest(plainCosts.risk, limitOf(puzzle).risk);
    if (!safe) return;
    const top = asSafeAs(safe);
    const isTop = isSurelySafest(safe, sweep.lowerBounds.at(OUTSIDE), puzzle.actions);
    const easiest = yield* context.cheapest(plainCosts.effort);

    // Bring into the graph every plan that is cheaper or safer than the safe one.
    yield* easiest.sweep.run(safe.effort, "at the horizon");
    if (!isTop) yield* sweep.run(top.risk, "at the horizon");
    this.constrained = new ConstrainedSearch(context, easiest.sweep.work);
    context.retire(easiest.sweep);
    context.retire(sweep);

    const ceiling = (): number => (isTop ? (context.best(top) ?? safe).effort : Infinity);
    let next = yield* this.constrained.cheapest(from(safe), ceiling);
    while (next) {
      if (this.candidate && this.candidate.effort < next.effort) this.points.push(this.candidate);
      this.candidate = next;
      if (isTop && allows(top, next.chance)) break;
      next = yield* this.constrained.cheapest(saferThan(next), ceiling);
    }
    if (this.candidate) this.points.push(this.candidate);
  }

  describe(stage: Stage): FrontierBounds {
    const { context, points, candidate } = this;
    const proven = candidate?.effort ?? context?.leastEffort(atLeast(0)) ?? 0;
    return {
      status: statusOf(stage, points.length > 0),
      plans: points.map(({ actions }) => actions),
      lowerBound: stage === "done" ? Infinity : proven,
      labels: (context?.labels ?? 0) + (this.constrained?.labels ?? 0),
    };
  }
}
