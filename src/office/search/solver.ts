import type { Puzzle } from "../rules/puzzle.js";
import { allows, atLeast, type Limit } from "./plans.js";
import { curvedPrice, firstPrice } from "./pareto/multipliers.js";
import { scalesOf } from "./bounds/cost-function.js";
import type { Bounds, Search } from "./search.js";
import { type Cheapest, Survey, type SurveyOptions } from "./context.js";
import { Background, searchFor, type Stage, statusOf, type Task } from "./task.js";
import { Tradeoffs } from "./pareto/constrained.js";

/** While effort alone is swept, risk alone gets one unit of work in this many. */
const RISK_SHARE = 32;

/** Searches for the plan of least effort that meets the least chance. */
export function createSolver(puzzle: Puzzle, options: SurveyOptions = {}): Search<Bounds> {
  const solver = new Solver(atLeast(puzzle.chance));
  return searchFor(solver.run(puzzle, options), (stage) => solver.describe(stage));
}

class Solver {
  private survey?: Survey;
  private tradeoffs?: Tradeoffs;
  private lowerBound = 0;

  constructor(private readonly limit: Limit) {}

  *run(puzzle: Puzzle, options: SurveyOptions): Task {
    const { limit } = this;
    const survey = (this.survey = new Survey(puzzle, options));
    const safest = new Background(survey.cheapest(scalesOf(puzzle.actions).risk, limit.risk));
    const easiest = yield* this.sweepEffort(survey, safest);
    if (!easiest?.plan || allows(limit, easiest.plan.chance)) return;

    const price = firstPrice(easiest.plan, limit);
    const priced = yield* survey.cheapestAt(price);
    const fits = priced !== undefined && allows(limit, priced.chance);
    const hint = fits ? curvedPrice(easiest.plan, priced, price, limit) : undefined;
    const safe = fits ? undefined : yield* safest.finish();
    if (safe && !safe.plan) return;

    // Bring into the graph every plan that could beat the best one known.
    const known = survey.best(limit);
    if (known) yield* easiest.sweep.run(known.effort, "at the horizon");
    else if (safe) yield* safe.sweep.run(limit.risk, "at the horizon");
    this.tradeoffs = new Tradeoffs(survey, easiest.sweep.work, hint);
    yield* this.tradeoffs.cheapest(limit, () => survey.best(limit)?.effort ?? Infinity);
  }

  describe(stage: Stage): Bounds {
    const { survey, tradeoffs, limit } = this;
    const best = survey?.best(limit);
    const proven = Math.max(survey?.leastEffort(limit) ?? 0, tradeoffs?.lowerBound() ?? 0);
    if (proven < Infinity) this.lowerBound = Math.max(this.lowerBound, proven);
    const upperBound = best?.effort ?? Infinity;
    return {
      status: statusOf(stage, best !== undefined),
      plan: best?.actions ?? null,
      lowerBound: stage === "done" ? upperBound : Math.min(this.lowerBound, upperBound),
      labels: (survey?.labels ?? 0) + (tradeoffs?.labels ?? 0),
    };
  }

  /**
   * The plan of least effort, whatever its risk. On a vast map that is too risky to go far in, the
   * sweep of risk ends long before this one would, and then there is nothing to return.
   */
  private *sweepEffort(survey: Survey, safest: Background<Cheapest>): Task<Cheapest | undefined> {
    const easiest = survey.cheapest(scalesOf(survey.graph.actions).effort);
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
