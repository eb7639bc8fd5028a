import type { Puzzle } from "../rules/puzzle.js";
import { allows, limitOf, type Limit, type Plan } from "./plans.js";
import { curvedMultiplier, firstMultiplier } from "./pareto/multipliers.js";
import { plainCostsOf } from "./bounds/cost-function.js";
import { CoinSearch, needsCoinSearch } from "./coins/coin-search.js";
import { assisted } from "./assist.js";
import type { Bounds, Search } from "./search.js";
import { type Cheapest, SearchContext, type ContextOptions } from "./context.js";
import { Background, searchFor, SLICE, type Stage, statusOf, type Task } from "./task.js";
import { ConstrainedSearch } from "./pareto/constrained.js";

/** The work of the sweep of risk alone, for each unit of the other sweeps'. */
const RISK_SHARE = 1 / 32;
/** The same on a hard map where P binds. There it is the quickest way to a first plan, or to no hope. */
const BINDING_RISK_SHARE = 8;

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
  const isMet = best !== undefined && proven >= upperBound;
  return {
    status: isMet ? "optimal" : statusOf(stage, best !== undefined),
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
    const easiest = yield* this.besideRisk(
      context.cheapest(plainCostsOf(puzzle.actions).effort),
      context,
      safest,
    );
    if (!easiest?.plan || allows(limit, easiest.plan.chance)) return;

    const multiplier = firstMultiplier(easiest.plan, limit);
    const penalised = yield* this.besideRisk(context.cheapestAt(multiplier), context, safest);
    const fits = penalised !== undefined && allows(limit, penalised.chance);
    const hint = fits ? curvedMultiplier(easiest.plan, penalised, multiplier, limit) : undefined;
    const safe = context.best(limit) ? undefined : yield* safest.finish();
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
   * Runs a task, and now and then the sweep of risk, until a plan within the limit is known. That
   * sweep may end first by proving that there is none, and then the result is undefined.
   */
  private *besideRisk<Result>(
    task: Task<Result>,
    context: SearchContext,
    safest: Background<Cheapest>,
  ): Task<Result | undefined> {
    const { limit } = this;
    for (let owed = 0; ;) {
      const slice = task.next();
      if (slice.done) return slice.value;
      yield slice.value;
      if (limit.risk === Infinity || context.best(limit)) continue;
      const binds = context.plans.length > 0 || context.easiestRisk > limit.risk;
      owed += slice.value * (binds && context.isStruggling ? BINDING_RISK_SHARE : RISK_SHARE);
      for (; owed >= SLICE && !safest.result; owed -= SLICE) yield safest.step();
      if (safest.result && !safest.result.plan) return undefined;
    }
  }
}
