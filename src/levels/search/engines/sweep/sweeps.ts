import { type CostFunction, lagrangianCosts, wholeEffort } from "../../heuristics/cost-function.js";
import type { SweptBounds } from "../../heuristics/lagrangian.js";
import { PairBound } from "../../heuristics/pairs/pair-bound.js";
import type { Ledger } from "../../ledger.js";
import { makePlan, type Plan } from "../../plans.js";
import { actionsOf, planOf, replayEdges } from "../../task/replay.js";
import { END, type Task } from "../../task/task.js";
import type { Tuning } from "../../tuning.js";
import { SLICE, type Work } from "../../work.js";
import { RadiusAbstraction } from "../regression/abstraction.js";
import { ExpansionLimits } from "./expansion-limits.js";
import { Sweep } from "./sweep.js";

/** After this many sweeps, and at each doubling, a conservative sweep looks for any plan. */
const SWEEPS_BEFORE_ANY_PLAN = 3;

/** The cheapest plan under a cost function, if one costs little enough, and the sweep that proved it. */
export interface Cheapest {
  readonly plan?: Plan;
  readonly sweep: Sweep;
}

/** Repeats sweeps until one is exact, and keeps what they have learnt about a task. */
export class Sweeps {
  readonly abstraction: RadiusAbstraction;
  readonly limits: ExpansionLimits;
  /** One for each cost function that has been swept as far as the end. */
  readonly bounds: SweptBounds[] = [];
  easiest?: Cheapest;
  safest?: Required<Cheapest>;
  /** The Lagrange multiplier that is most worth a sweep. */
  nextMultiplier?: number;
  /** The risk of the plan of least effort, as far as sweeps that ended in guesses can tell. */
  easiestRisk = 0;
  /** The work of the sweeps that ended in guesses, and of those that followed them. */
  waste = 0;

  constructor(
    private readonly task: Task,
    private readonly ledger: Ledger,
    private readonly tuning: Tuning,
  ) {
    this.abstraction = new RadiusAbstraction(task, tuning.radius);
    this.limits = new ExpansionLimits(this.abstraction, tuning.expansions);
  }

  get isStruggling(): boolean {
    return this.waste >= this.tuning.wasteBeforeHelp;
  }

  /**
   * The cheapest plan that costs at most `most`. If a sweep's plan depends on guessed places, their
   * expansion limits are raised and the sweep is repeated, until a plan depends on none.
   */
  *cheapest(costFunction: CostFunction, most = Infinity): Work<Cheapest> {
    const { task, ledger } = this;
    const pairs = new PairBound(task, costFunction, this.tuning.waitForPairs);
    for (let sweeps = 1; ; sweeps++) {
      const sweep = new Sweep(task, costFunction, this.limits, "optimistic", pairs);
      for (const work of sweep.run(most, "at the end")) {
        this.raise(sweep);
        yield work;
        if (sweeps > 1) this.waste += work;
        yield* pairs.keepUp(sweep.lowerBounds, work, most);
      }
      this.raise(sweep);
      if (!sweep.open.isSettled(END)) return { sweep };
      const { edges, guesses } = sweep.trace();
      if (guesses.length === 0) {
        this.bounds.push({ costFunction, bounds: [sweep.bound, pairs] });
        return { sweep, plan: ledger.offer(planOf(task, edges)) };
      }
      // A later sweep has been counted as it ran, but for its last slice.
      this.waste += sweeps > 1 ? SLICE : sweep.work;
      if (costFunction.perRisk === 0) this.easiestRisk = makePlan(actionsOf(task, edges)).risk;
      yield SLICE / 2;
      pairs.learn(sweep.lowerBounds);
      yield* pairs.keepUp(sweep.lowerBounds, 0, most);
      sweep.memory.free();
      sweep.lowerBounds.release();
      if (Number.isInteger(Math.log2(sweeps / SWEEPS_BEFORE_ANY_PLAN)))
        yield* this.anyPlan(costFunction, most, pairs);
      this.limits.refine(guesses);
    }
  }

  /** The cheapest plan under a Lagrange multiplier. Only the sweep's lower bounds are kept. */
  *cheapestAt(multiplier: number): Work<Plan | undefined> {
    const { plan, sweep } = yield* this.cheapest(lagrangianCosts(this.task.actions, multiplier));
    sweep.memory.free();
    return plan;
  }

  /** One conservative sweep, for a plan that costs at most `most`. Its failure proves nothing. */
  *anyPlan(costFunction: CostFunction, most: number, pairs?: PairBound): Work<Plan | undefined> {
    const { task } = this;
    const sweep = new Sweep(task, costFunction, this.limits, "conservative", pairs);
    yield* sweep.run(most, "at the end");
    const edges = sweep.open.isSettled(END) ? sweep.trace().edges : undefined;
    sweep.memory.free();
    sweep.lowerBounds.release();
    const isLegal = edges && replayEdges(task, edges).failed.length === 0;
    return isLegal ? this.ledger.offer(actionsOf(task, edges)) : undefined;
  }

  /** What an optimistic sweep has proven of a plan's cost says something of its effort. */
  private raise({ lowerBounds }: Sweep): void {
    const { costFunction } = lowerBounds;
    if (costFunction.perEffort === 0) return;
    const least = costFunction.leastEffort(lowerBounds.at(END), this.ledger.limit.risk);
    this.ledger.raise(wholeEffort(least));
  }
}
