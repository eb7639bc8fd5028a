import type { Puzzle } from "../rules/puzzle.js";
import { allows, limitOf, type Limit, type Plan } from "./plans.js";
import { curvedMultiplier, firstMultiplier } from "./pareto/multipliers.js";
import { plainCostsOf } from "./bounds/cost-function.js";
import { CoinSearch, needsCoinSearch } from "./coins/coin-search.js";
import { assisted } from "./assist.js";
import type { Bounds, Search } from "./search.js";
import { type Cheapest, SearchContext, type ContextOptions } from "./context.js";
import { Background, searchFor, type Stage, statusOf, type Task } from "./task.js";
import { ConstrainedSearch } from "./pareto/constrained.js";

/** While effort alone is swept, risk alone gets one unit of work in this many. */
const RISK_SHARE = 32;

/**
 * Searches for the plan of least effort that meets the least chance. It first ignores the chance.
 * Only if that plan is too risky does it run the constrained search.
 */
export function createSolver(puzzle: Puzzle, options: ContextOptions = {}): Search<Bounds> {
  if (!options.objective && needsCoinSearch(puzzle)) return createCoinSolver(puzzle, options);
  const solver = new Solver(limitOf(puzzle));
  return searchFor(solver.run(puzzle, options), (stage) => solver.describe(stage));
}

function createCoinSolver(puzzle: Puzzle, options: ContextOptions): Search<Bounds> {
  const search = new CoinSearch(puzzle, options);
  return searchFor(search.cheapest(limitOf(puzzle)), (stage) =>
    boundsOf(stage, search.best, search.lowerBound, search.labels),
  );
}

function boundsOf(stage: Stage, best: Plan | undefined, proven: number, labels: number): Bounds {
  const upperBound = best?.effort ?? Infinity;
  return {
    status: statusOf(stage, best !== undefined),
    plan: best?.actions ?? null,
    lowerBound: stage === "done" ? upperBound : Math.min(proven, upperBound),
    labels,
  };
}

class Solver {
  private context?: SearchContext;
  private constrained?: ConstrainedSearch;
  private lowerBound = 0;

  constructor(private readonly limit: Limit) {}

  *run(puzzle: Puzzle, options: ContextOptions): Task {
    const { limit } = this;
    const context = (this.context = new SearchContext(puzzle, options));
    const isSettled = (): boolean =>
      context.leastEffort(limit) >= (context.best(limit)?.effort ?? NaN);
    yield* assisted(this.solve(puzzle, context), context, puzzle, options, isSettled);
  }

  private *solve(puzzle: Puzzle, context: SearchContext): Task {
    const { limit } = this;
    const safest = new Background(context.cheapest(plainCostsOf(puzzle.actions).risk, limit.risk));
    const easiest = yield* this.sweepEffort(context, safest);
    if (!easiest?.plan || allows(limit, easiest.plan.chance)) return;

    const multiplier = firstMultiplier(easiest.plan, limit);
    const penalised = yield* context.cheapestAt(multiplier);
    const fits = penalised !== undefined && allows(limit, penalised.chance);
    const hint = fits ? curvedMultiplier(easiest.plan, penalised, multiplier, limit) : undefined;
    const safe = fits ? undefined : yield* safest.finish();
    if (safe && !safe.plan) return;

    // Bring into the graph every plan that could beat the best one known.
    const known = context.best(limit);
    if (known) yield* easiest.sweep.run(known.effort, "at the horizon");
    else if (safe) yield* safe.sweep.run(limit.risk, "at the horizon");
    this.constrained = new ConstrainedSearch(context, easiest.sweep.work, hint);
    yield* this.constrained.cheapest(limit, () => context.best(limit)?.effort ?? Infinity);
  }

  describe(stage: Stage): Bounds {
    const { context, constrained, limit } = this;
    const best = context?.best(limit);
    const proven = Math.max(context?.leastEffort(limit) ?? 0, constrained?.lowerBound() ?? 0);
    if (proven < Infinity) this.lowerBound = Math.max(this.lowerBound, proven);
    return boundsOf(
      stage,
      best,
      this.lowerBound,
      (context?.labels ?? 0) + (constrained?.labels ?? 0),
    );
  }

  /**
   * The plan of least effort, whatever its risk. On a vast map that is too risky to go far in, the
   * sweep of risk ends long before this one would, and then there is nothing to return.
   */
  private *sweepEffort(
    context: SearchContext,
    safest: Background<Cheapest>,
  ): Task<Cheapest | undefined> {
    const easiest = context.cheapest(plainCostsOf(context.graph.actions).effort);
    for (let slices = 1; ; slices++) {
      const slice = easiest.next();
      if (slice.done) return slice.value;
      yield slice.value;
      if (this.limit.risk === Infinity || slices % RISK_SHARE !== 0) continue;
      yield safest.step();
      if (safest.result && !safest.result.plan) return undefined;
    }
  }
}
