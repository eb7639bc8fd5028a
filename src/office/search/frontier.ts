import type { Action } from "../rules/action.js";
import type { Puzzle } from "../rules/puzzle.js";
import { OUTSIDE } from "./graph/graph.js";
import { allows, asSafeAs, atLeast, limitOf, type Limit, type Plan, saferThan } from "./plans.js";
import { isSurelySafest } from "./pareto/products.js";
import { plainCostsOf } from "./bounds/cost-function.js";
import { CoinSearch, needsCoinSearch } from "./coins/coin-search.js";
import { assisted } from "./assist.js";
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
  private coins?: CoinSearch;
  private readonly points: Plan[] = [];
  /** The cheapest plan within the last limit. One as cheap and safer may yet take its place. */
  private candidate?: Plan;

  /** `from` gives the limit of the first point, from a plan that is the safest or very nearly. */
  *run(puzzle: Puzzle, options: ContextOptions, from: (safe: Plan) => Limit): Task {
    if (needsCoinSearch(puzzle)) {
      const coins = (this.coins = new CoinSearch(puzzle, options));
      return yield* this.collect(limitOf(puzzle), (limit) => coins.cheapest(limit), atLeast(100));
    }
    const context = (this.context = new SearchContext(puzzle, options));
    yield* assisted(this.sweep(puzzle, context, from), context, puzzle, options);
  }

  private *sweep(puzzle: Puzzle, context: SearchContext, from: (safe: Plan) => Limit): Task {
    const plainCosts = plainCostsOf(puzzle.actions);
    const { plan: safe, sweep } = yield* context.cheapest(plainCosts.risk, limitOf(puzzle).risk);
    if (!safe) return;
    const top = asSafeAs(safe);
    const isTop = yield* isSurelySafest(safe, sweep.lowerBounds.at(OUTSIDE), puzzle.actions);
    const easiest = yield* context.cheapest(plainCosts.effort);

    // Bring into the graph every plan that is cheaper or safer than the safe one.
    yield* easiest.sweep.run(safe.effort, "at the horizon");
    if (!isTop) yield* sweep.run(top.risk, "at the horizon");
    const constrained = (this.constrained = new ConstrainedSearch(context, easiest.sweep.work));
    context.retire(easiest.sweep);
    context.retire(sweep);

    const ceiling = (): number => (isTop ? (context.best(top) ?? safe).effort : Infinity);
    yield* this.collect(
      from(safe),
      (limit) => constrained.cheapest(limit, ceiling),
      isTop ? top : undefined,
    );
  }

  /** Finds the points from a first limit on. No plan is safer than one that `top` allows. */
  private *collect(
    first: Limit,
    cheapest: (limit: Limit) => Task<Plan | undefined>,
    top?: Limit,
  ): Task {
    let next = yield* cheapest(first);
    while (next) {
      if (this.candidate && this.candidate.effort < next.effort) this.points.push(this.candidate);
      this.candidate = next;
      if (top && allows(top, next.chance)) break;
      next = yield* cheapest(saferThan(next));
    }
    if (this.candidate) this.points.push(this.candidate);
  }

  describe(stage: Stage): FrontierBounds {
    const { context, points, candidate } = this;
    const proven =
      candidate?.effort ?? context?.leastEffort(atLeast(0)) ?? this.coins?.lowerBound ?? 0;
    return {
      status: statusOf(stage, points.length > 0),
      plans: points.map(({ actions }) => actions),
      lowerBound: stage === "done" ? Infinity : proven,
      labels: (context?.labels ?? 0) + (this.constrained?.labels ?? 0) + (this.coins?.labels ?? 0),
    };
  }
}
