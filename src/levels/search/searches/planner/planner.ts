import { fraction, randomStream } from "../../../../base/random.js";
import type { Action } from "../../../rules/action.js";
import { replay } from "../../../rules/replay.js";
import {
  type CostFunction,
  lagrangianCosts,
  MOST_MULTIPLIER,
  plainCostsOf,
} from "../../heuristics/cost-function.js";
import { firstMultiplier } from "../../heuristics/multipliers.js";
import { distances, leastAt, placesOfGoals, pruneUnreachable } from "../../heuristics/reach.js";
import { allows, type Plan } from "../../plans.js";
import type { Attempt, Run } from "../../run.js";
import type { Memory } from "../../stores/memory.js";
import { needsTrue } from "../../task/literal.js";
import { END, START } from "../../task/task.js";
import { SLICE, until, type Work } from "../../work.js";
import { polish } from "../polish.js";
import { prove } from "../prover/prover.js";
import { improveOrder, type LegCost, nearestNeighbours, obeys, withMissing } from "./order.js";
import { Route } from "./route.js";

/** The estimate for a leg that is impossible. It is finite, so that orders can still be compared. */
const FAR = 1e9;
/** Opening a cell often takes more smashes than its own, so an estimate counts this many. */
const SMASHES_PER_CELL = 1.5;
/** The most by which noise raises an estimate, so that each attempt tries another order. */
const MOST_NOISE = 0.6;
/** A conflict may have been an accident of one route, so each attempt heeds only this share of them. */
const KEPT_CONFLICTS = 0.8;
/** A new best plan is polished once in this many attempts. */
const POLISH_EVERY = 4;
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
    this.costFunction = plainCostsOf(attempt.puzzle.actions).effort;
  }

  *run(): Work<never> {
    const { memory, random } = this;
    const { task, ledger, hints } = this.attempt;
    const count = task.goals.length;
    const legs = yield* this.estimateLegs();
    const noisy = memory.floats(legs.length);
    const costIn =
      (matrix: Float64Array): LegCost =>
      (from, to) =>
        matrix[from * (count + 1) + to];
    const conflicts = new Map<number, readonly [number, number]>();
    const onConflict = (first: number, second: number): void => {
      conflicts.set(first * count + second, [second, first]);
      legs[first * (count + 1) + second] = 1.5 * legs[first * (count + 1) + second] + 1;
    };
    const onLeg = (from: number | undefined, to: number, effort: number): void => {
      const at = (from ?? count) * (count + 1) + to;
      legs[at] += (effort - legs[at]) / 2;
    };
    let order = yield* nearestNeighbours(count, costIn(legs));
    let polished: Plan | undefined;
    let legWork = FIRST_LEG_WORK + 4 * task.edgeCount;
    for (let attempt = 0; ; attempt++) {
      const hint = attempt % 2 === 1 && hints.order?.map((goal) => task.goals.indexOf(goal));
      if (hint) hints.order = undefined;
      else {
        const noise = attempt === 0 ? 0 : MOST_NOISE * fraction(random);
        for (let at = 0; at < legs.length; at++) {
          if (at % (16 * SLICE) === 0) yield SLICE / 4;
          noisy[at] = legs[at] * (1 + noise * fraction(random));
        }
        const best = this.bestOrder() ?? order;
        const kept = [...conflicts.values()].filter(
          (pair) => obeys(best, [pair]) && fraction(random) < KEPT_CONFLICTS,
        );
        order = yield* improveOrder(best, costIn(noisy), kept, random);
      }
      const tried = hint ? yield* withMissing(hint, count, costIn(legs)) : order;
      const takesShortcuts = ledger.best !== undefined && attempt % 3 !== 0;
      const { costFunction } = this;
      const options = { costFunction, legWork, takesShortcuts, random, onLeg, onConflict };
      const plan = yield* new Route(this.attempt, memory, tried, options).plan();
      if (plan) this.offer(plan);
      else legWork *= 1.5;
      if (attempt % POLISH_EVERY === POLISH_EVERY - 1 && ledger.best && ledger.best !== polished) {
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
    const cells = task.goals.map((goal) => task.cellIndex(goal));
    return [...taken].map((cell) => cells.indexOf(cell)).filter((coin) => coin >= 0);
  }

  /** After a plan that is too risky, legs are planned with a higher Lagrange multiplier. */
  private offer(actions: readonly Action[]): void {
    const { ledger, puzzle } = this.attempt;
    const plan = ledger.offer(actions);
    const isSafe = allows(ledger.limit, plan.chance);
    if (isSafe && this.multiplier === 0) return;
    const multiplier = this.multiplier * (isSafe ? 0.7 : 4) || firstMultiplier(plan, ledger.limit);
    this.multiplier = Math.min(MOST_MULTIPLIER, multiplier);
    this.costFunction = lagrangianCosts(puzzle.actions, this.multiplier);
  }

  /** A matrix of costs between the coins. Its last row is the start, and its last column the end. */
  private *estimateLegs(): Work<Float64Array> {
    const { memory } = this;
    const { task } = this.attempt;
    const { smash } = plainCostsOf(task.actions).effort;
    const costOf = (edge: number): number => {
      let cost = task.effort(edge);
      for (let at = task.firstLiteral(edge); at < task.firstLiteral(edge + 1); at++)
        if (needsTrue(task.literals[at])) cost += SMASHES_PER_CELL * smash;
      return cost;
    };
    const coins = [...placesOfGoals(task).values()];
    const legs = memory.floats((coins.length + 1) ** 2);
    for (const [to, ends] of [...coins, [END]].entries()) {
      const costs = yield* distances(task, memory, "to", ends, costOf);
      for (const [from, starts] of [...coins, [START]].entries())
        legs[from * (coins.length + 1) + to] = Math.min(FAR, leastAt(starts, costs));
      memory.release(costs);
    }
    return legs;
  }
}
