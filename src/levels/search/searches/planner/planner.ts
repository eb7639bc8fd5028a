import { below, fraction, randomStream } from "../../../../base/random.js";
import type { Action } from "../../../rules/action.js";
import { replay } from "../../../rules/replay.js";
import {
  type CostFunction,
  lagrangianCosts,
  MOST_MULTIPLIER,
  plainCostsOf,
} from "../../heuristics/cost-function.js";
import { firstMultiplier } from "../../heuristics/multipliers.js";
import { pruneUnreachable } from "../../heuristics/reach.js";
import { allows, type Plan } from "../../plans.js";
import type { Attempt, Run } from "../../run.js";
import { mix } from "../../states/sets.js";
import type { Memory } from "../../stores/memory.js";
import { until, type Work } from "../../work.js";
import { Frontier } from "../frontier.js";
import { offerPath } from "../offer.js";
import { polish } from "../polish.js";
import { prove } from "../prover/prover.js";
import { canSmash } from "../prune.js";
import { Legs } from "./legs.js";
import { firstOrder, Tour, withMissing } from "./order.js";
import { Route } from "./route.js";
import { STAGES } from "./walk.js";

/** The most by which noise raises an estimate, so that each attempt tries another order. */
const MOST_NOISE = 0.6;
/** A conflict may have been an accident of one route, so each attempt heeds only this share of them. */
const KEPT_CONFLICTS = 0.8;
/** A new best plan is polished once in this many attempts. */
const POLISH_EVERY = 4;
const KICKS_PER_COIN = 3;
const FIRST_LEG_WORK = 20_000;
const POLISHING_WORK = 60_000;

/** Finds plans for a whole task with coins: it chooses an order, tries to play it, and starts again. */
export function planTours(attempt: Attempt, memory: Memory): Work<never> {
  return new Planner(attempt, memory).run();
}

/** A coin is its index among the task's goals. */
class Planner {
  private readonly random = randomStream(1);
  private multiplier = 0;
  private costFunction: CostFunction;

  constructor(
    private readonly attempt: Attempt,
    private readonly memory: Memory,
  ) {
    this.costFunction = plainCostsOf(attempt.task.actions).effort;
  }

  *run(): Work<never> {
    const { memory, random } = this;
    const { task, ledger, hints } = this.attempt;
    const count = task.goals.length;
    const legs = yield* Legs.of(task, memory);
    const frontier = new Frontier(STAGES * task.factCount, memory);
    const conflicts = new Map<number, readonly [number, number]>();
    const onConflict = (first: number, second: number): void => {
      conflicts.set(first * count + second, [second, first]);
      legs.set(first, second, 1.5 * legs.cost(first, second) + 1);
    };
    const onLeg = (from = count, to: number, effort: number): void =>
      legs.set(from, to, (legs.cost(from, to) + effort) / 2);
    const smashes = canSmash(task);
    let order = yield* firstOrder(legs);
    let polished: Plan | undefined;
    let legWork = FIRST_LEG_WORK + 4 * task.edgeCount;
    for (let attempt = 0; ; attempt++) {
      const hint = attempt % 2 === 1 && hints.order?.map((goal) => task.goals.indexOf(goal));
      if (hint) hints.order = undefined;
      else if (attempt > 0) {
        const noise = !smashes && ledger.best ? 0 : MOST_NOISE * fraction(random);
        const seed = below(random, 2 ** 30);
        const noisy = (from: number, to: number): number =>
          legs.cost(from, to) * (1 + (noise * (mix(seed + from * count + to) >>> 22)) / 1024);
        const kept = [...conflicts.values()].filter(() => fraction(random) < KEPT_CONFLICTS);
        const tour = new Tour(this.bestOrder() ?? order, legs, noisy);
        order = yield* tour.improve(KICKS_PER_COIN * count, kept, random);
      }
      const tried = hint ? yield* withMissing(hint, legs) : order;
      const takesShortcuts = smashes && ledger.best !== undefined && attempt % 3 !== 1;
      const { costFunction } = this;
      const options = {
        costFunction,
        legWork,
        takesShortcuts,
        random,
        frontier,
        onLeg,
        onConflict,
      };
      const plan = yield* new Route(this.attempt, memory, tried, options).plan();
      if (plan) this.offer(plan);
      else legWork *= 1.5;
      const isDue = smashes && attempt % POLISH_EVERY === POLISH_EVERY - 1;
      if (isDue && ledger.best && ledger.best !== polished) {
        const { actions } = ledger.best;
        ledger.offer(
          yield* polish(this.attempt, actions, (run) => this.improve(run, actions), memory),
        );
        polished = ledger.best;
      }
    }
  }

  /** Runs the prover for a while on a task with few smashable cells. */
  private *improve(run: Run, plan: readonly Action[]): Work<readonly Action[] | undefined> {
    const { task, ledger } = run;
    if (!replay(task.map, plan).escapes) return undefined;
    ledger.tighten(this.attempt.ledger.limit);
    ledger.offer(plan);
    yield* pruneUnreachable(task, task.memory);
    yield* until((done) => done > POLISHING_WORK || ledger.isSettled, prove(run, task.memory));
    return ledger.best?.actions;
  }

  /** The order in which the best plan takes the coins. */
  private bestOrder(): number[] | undefined {
    const { task, ledger } = this.attempt;
    if (!ledger.best) return undefined;
    const { taken } = replay(task.map, ledger.best.actions).state;
    const coins = new Map(task.goals.map((goal, coin) => [task.cellIndex(goal), coin]));
    return [...taken].flatMap((cell) => coins.get(cell) ?? []);
  }

  /** After a plan that is too risky, legs are planned with a higher Lagrange multiplier. */
  private offer(edges: readonly number[]): void {
    const { ledger, task } = this.attempt;
    const plan = offerPath(this.attempt, edges);
    const isSafe = allows(ledger.limit, plan.chance);
    if (isSafe && this.multiplier === 0) return;
    const multiplier = this.multiplier * (isSafe ? 0.7 : 4) || firstMultiplier(plan, ledger.limit);
    this.multiplier = Math.min(MOST_MULTIPLIER, multiplier);
    this.costFunction = lagrangianCosts(task.actions, this.multiplier);
  }
}
