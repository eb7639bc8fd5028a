import { fraction, randomStream } from "../../../base/random.js";
import type { Action } from "../../rules/action.js";
import type { Puzzle } from "../../rules/puzzle.js";
import { replay } from "../../rules/replay.js";
import {
  type CostFunction,
  lagrangianCosts,
  MOST_MULTIPLIER,
  plainCostsOf,
} from "../bounds/cost-function.js";
import { START } from "../graph/graph.js";
import { needsOpen } from "../graph/literal.js";
import { firstMultiplier } from "../pareto/multipliers.js";
import { allows, type Plan } from "../plans.js";
import { SLICE, type Task } from "../task.js";
import type { CoinGraph } from "./coin-graph.js";
import type { Incumbent } from "./incumbent.js";
import { improveOrder, type LegCost, nearestNeighbours, obeys, withMissing } from "./order.js";
import { polish } from "./polish.js";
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

/** Finds plans for a level with coins: it chooses an order, tries to play it, and starts again. */
export class Planner {
  private readonly random = randomStream(1);
  /** Sets of one or two coins that the planner could not take. They are no proof of anything. */
  readonly suspects: (readonly number[])[] = [];
  /** The most work for one leg. It grows with each route that fails. */
  legWork: number;
  private multiplier = 0;
  private costFunction: CostFunction;

  constructor(
    private readonly puzzle: Puzzle,
    private readonly level: CoinGraph,
    private readonly incumbent: Incumbent,
    /** An order of some of the coins that is worth trying, if there is a new one. */
    private readonly takeHint: () => readonly number[] | undefined,
  ) {
    this.costFunction = plainCostsOf(puzzle.actions).effort;
    this.legWork = FIRST_LEG_WORK + 4 * level.graph.edgeCount;
  }

  /** It is not complete, so it never ends: it can only offer plans. */
  *run(): Task<never> {
    const { puzzle, level, random } = this;
    const count = level.cells.length;
    const legs = yield* this.estimateLegs();
    const noisy = level.graph.memory.floats(legs.length);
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
    for (let attempt = 0; ; attempt++) {
      const hint = attempt % 2 === 1 ? this.takeHint() : undefined;
      if (!hint) {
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
      const takesShortcuts = this.incumbent.plan !== undefined && attempt % 3 !== 0;
      const options = {
        costFunction: this.costFunction,
        legWork: this.legWork,
        takesShortcuts,
        random,
        onLeg,
        onConflict,
        onSuspects: (coins: readonly number[]) => this.suspects.push(coins),
      };
      const plan = yield* new Route(puzzle, level, tried, options).plan();
      if (plan) this.offer(plan);
      else this.legWork *= 1.5;
      if (attempt % POLISH_EVERY === POLISH_EVERY - 1 && this.incumbent.plan !== polished) {
        yield* polish(puzzle, this.incumbent, level.graph.memory.spare / 4);
        polished = this.incumbent.plan;
      }
    }
  }

  /** The order in which the best plan takes the coins. */
  private bestOrder(): number[] | undefined {
    const { plan } = this.incumbent;
    if (!plan) return undefined;
    const { taken } = replay(this.puzzle.map, plan.actions).state;
    return [...taken].map((cell) => this.level.cells.indexOf(cell));
  }

  /** After a plan that is too risky, legs are planned with a higher Lagrange multiplier. */
  private offer(actions: readonly Action[]): void {
    const { limit } = this.incumbent;
    const plan = this.incumbent.offer(actions);
    const isSafe = allows(limit, plan.chance);
    if (isSafe && this.multiplier === 0) return;
    const multiplier = this.multiplier * (isSafe ? 0.7 : 4) || firstMultiplier(plan, limit);
    this.multiplier = Math.min(MOST_MULTIPLIER, multiplier);
    this.costFunction = lagrangianCosts(this.puzzle.actions, this.multiplier);
  }

  /** A matrix of costs between the coins. Its last row is the start, and its last column the end. */
  private *estimateLegs(): Task<Float64Array> {
    const { level } = this;
    const { graph } = level;
    const { costs, smash } = plainCostsOf(graph.actions).effort;
    const costOf = (edge: number): number => {
      let cost = costs[graph.action(edge)];
      for (let at = graph.firstLiteral(edge); at < graph.firstLiteral(edge + 1); at++) {
        if (needsOpen(graph.literals[at])) cost += SMASHES_PER_CELL * smash;
      }
      return cost;
    };
    const stops = level.cells.length + 1;
    const legs = graph.memory.floats(stops * stops);
    for (let to = 0; to < stops; to++) {
      const distances = yield* level.distances("to", level.placesOf[to] ?? level.ends, costOf);
      for (let from = 0; from < stops; from++) {
        const distance = from === stops - 1 ? distances[START] : level.from(from, distances);
        legs[from * stops + to] = Math.min(FAR, distance);
      }
      graph.memory.release(distances);
    }
    return legs;
  }
}
