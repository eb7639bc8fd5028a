import type { Action } from "../rules/action.js";
import type { Puzzle } from "../rules/puzzle.js";
import { OUTSIDE } from "./graph/graph.js";
import { allows, asSafeAs, atLeast, type Limit, type Plan, saferThan } from "./plans.js";
import { isSurelySafest } from "./pareto/products.js";
import { scalesOf } from "./bounds/cost-function.js";
import type { Search, Status } from "./search.js";
import { Survey, type SurveyOptions } from "./context.js";
import { searchFor, type Stage, statusOf, type Task } from "./task.js";
import { Tradeoffs } from "./pareto/constrained.js";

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
  options: SurveyOptions = {},
): Search<FrontierBounds> {
  const frontier = new Frontier();
  const task = frontier.run(puzzle, options, () => atLeast(puzzle.chance));
  return searchFor(task, (stage) => frontier.describe(stage));
}

/** One Pareto search, in which each point found raises the chance that the next must beat. */
export class Frontier {
  private survey?: Survey;
  private tradeoffs?: Tradeoffs;
  private readonly points: Plan[] = [];
  /** The cheapest plan within the last limit. One as cheap and safer may yet take its place. */
  private candidate?: Plan;

  /** `from` gives the limit of the first point, from a plan that is the safest or very nearly. */
  *run(puzzle: Puzzle, options: SurveyOptions, from: (safe: Plan) => Limit): Task {
    const survey = (this.survey = new Survey(puzzle, options));
    const scales = scalesOf(puzzle.actions);
    const { plan: safe, sweep } = yield* survey.cheapest(scales.risk, atLeast(puzzle.chance).risk);
    if (!safe) return;
    const top = asSafeAs(safe);
    const isTop = isSurelySafest(safe, sweep.arrivals.at(OUTSIDE), puzzle.actions);
    const easiest = yield* survey.cheapest(scales.effort);

    // Bring into the graph every plan that is cheaper or safer than the safe one.
    yield* easiest.sweep.run(safe.effort, "at the horizon");
    if (!isTop) yield* sweep.run(top.risk, "at the horizon");
    this.tradeoffs = new Tradeoffs(survey, easiest.sweep.work);
    survey.retire(easiest.sweep);
    survey.retire(sweep);

    const ceiling = (): number => (isTop ? (survey.best(top) ?? safe).effort : Infinity);
    let next = yield* this.tradeoffs.cheapest(from(safe), ceiling);
    while (next) {
      if (this.candidate && this.candidate.effort < next.effort) this.points.push(this.candidate);
      this.candidate = next;
      if (isTop && allows(top, next.chance)) break;
      next = yield* this.tradeoffs.cheapest(saferThan(next), ceiling);
    }
    if (this.candidate) this.points.push(this.candidate);
  }

  describe(stage: Stage): FrontierBounds {
    const { survey, points, candidate } = this;
    const proven = candidate?.effort ?? survey?.leastEffort(atLeast(0)) ?? 0;
    return {
      status: statusOf(stage, points.length > 0),
      plans: points.map(({ actions }) => actions),
      lowerBound: stage === "done" ? Infinity : proven,
      labels: (survey?.labels ?? 0) + (this.tradeoffs?.labels ?? 0),
    };
  }
}
