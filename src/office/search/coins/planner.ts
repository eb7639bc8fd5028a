import { fraction, randomStream } from "../../../base/random.js";
import type { Action } from "../../rules/action.js";
import { settingOf } from "../../rules/map.js";
import { mapFrom, type Puzzle } from "../../rules/puzzle.js";
import { applyAction, hasEscaped, startState, type State } from "../../rules/state.js";
import {
  type CostFunction,
  lagrangianCosts,
  MOST_MULTIPLIER,
  plainCostsOf,
} from "../bounds/cost-function.js";
import { SearchContext } from "../context.js";
import { START } from "../graph/graph.js";
import { needsOpen } from "../graph/literal.js";
import { waypoints } from "../graph/objective.js";
import { firstMultiplier } from "../pareto/multipliers.js";
import { allows } from "../plans.js";
import { Memory } from "../stores/memory.js";
import type { Task } from "../task.js";
import { CoinGraph } from "./coin-graph.js";
import type { Incumbent } from "./incumbent.js";
import { improveOrder, nearestNeighbours } from "./order.js";

const FAR = 1e9;

interface Stop {
  readonly state: State;
  readonly plan: readonly Action[];
}

export class Planner {
  private readonly random = randomStream(1);
  private legs!: Float64Array;
  private legWork = 20_000;
  private costFunction: CostFunction;
  private multiplier = 0;
  attempts = 0;

  constructor(
    private readonly puzzle: Puzzle,
    private readonly level: CoinGraph,
    private readonly incumbent: Incumbent,
  ) {
    this.costFunction = plainCostsOf(puzzle.actions).effort;
  }

  /** Ends only if it proves that there is no plan. */
  *run(): Task {
    const count = this.level.cells.length;
    const legs = (this.legs = yield* this.estimateLegs());
    let order = yield* nearestNeighbours(count, (from, to) => legs[from * (count + 1) + to]);
    for (; ; this.attempts++) {
      const noise = this.attempts === 0 ? 0 : 0.6 * fraction(this.random);
      const costs = legs.map((cost) => cost * (1 + noise * fraction(this.random)));
      order = yield* improveOrder(
        order,
        (from, to) => costs[from * (count + 1) + to],
        Math.min(30, 30000 / count ** 2),
        this.random,
      );
      const plan = yield* this.follow(order);
      if (plan === null) return;
      if (plan) this.offer(plan);
      else this.legWork *= 1.5;
    }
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

  private *estimateLegs(): Task<Float64Array> {
    const { level } = this;
    const { graph } = level;
    const { costs, smash } = plainCostsOf(graph.actions).effort;
    const costOf = (edge: number): number => {
      let cost = costs[graph.action(edge)];
      for (let at = graph.firstLiteral(edge); at < graph.firstLiteral(edge + 1); at++) {
        if (needsOpen(graph.literals[at])) cost += 1.5 * smash;
      }
      return cost;
    };
    const stops = level.cells.length + 1;
    const legs = graph.memory.floats(stops * stops);
    for (let to = 0; to < stops; to++) {
      const distances = yield* level.distancesTo(level.placesOf[to] ?? level.ends, costOf);
      for (let from = 0; from < stops; from++) {
        legs[from * stops + to] = Math.min(
          FAR,
          from === stops - 1 ? distances[START] : level.from(from, distances),
        );
      }
      graph.memory.release(distances);
    }
    return legs;
  }

  private *follow(order: readonly number[]): Task<readonly Action[] | null | undefined> {
    const { map } = this.puzzle;
    const { cells } = this.level;
    const stops: Stop[] = [{ state: startState(map), plan: [] }];
    let todo = [...order];
    const promote = (...coins: number[]): void => void (todo = [...new Set([...coins, ...todo])]);
    for (let repairs = 0; repairs < 10 + cells.length;) {
      let stop = stops[stops.length - 1];
      if (hasEscaped(map, stop.state)) return stop.plan;
      let pair = todo.filter((coin) => !stop.state.taken.has(cells[coin])).slice(0, 2);
      let leg = yield* this.solve(stop.state, pair);
      for (let back = 1; !leg; back *= 2) {
        repairs++;
        const turned = pair.length < 2 ? leg : yield* this.solve(stop.state, pair.toReversed());
        if (turned) {
          this.legs[pair[0] * (cells.length + 1) + pair[1]] += 30;
          leg = turned;
          pair = pair.toReversed();
        } else if (stops.length === 1) {
          return leg === null && turned === null ? null : undefined;
        } else {
          stops.length = Math.max(1, stops.length - back);
          stop = stops[stops.length - 1];
          leg = yield* this.solve(stop.state, pair);
        }
      }
      promote(...pair);
      const next = this.advance(stop, leg, cells[pair[0]]);
      const lost = yield* this.lostCoin(next.state);
      if (lost === undefined) stops.push(next);
      else {
        repairs++;
        if (fraction(this.random) < 0.5) promote(pair[0], lost);
        else promote(lost, pair[0]);
      }
    }
    return undefined;
  }

  private advance({ state, plan }: Stop, leg: readonly Action[], coin: number): Stop {
    const { map } = this.puzzle;
    let now = state;
    let steps = 0;
    while (steps < leg.length && !now.taken.has(coin) && !hasEscaped(map, now))
      now = applyAction(map, now, leg[steps++]);
    return { state: now, plan: [...plan, ...leg.slice(0, steps)] };
  }

  private *lostCoin(state: State): Task<number | undefined> {
    const { puzzle, level } = this;
    if (state.smashed.size === 0 || hasEscaped(puzzle.map, state)) return undefined;
    const rest = yield* CoinGraph.of(
      { ...puzzle, map: mapFrom(puzzle.map, state) },
      new Memory(level.graph.memory.spare),
    );
    yield 500;
    const lost = rest.placesOf.findIndex((places) => places.length === 0);
    return lost < 0 ? undefined : level.cells.indexOf(rest.cells[lost]);
  }

  /** Null if there is none, undefined if it was not found in time. */
  private *solve(
    state: State,
    coins: readonly number[],
  ): Task<readonly Action[] | null | undefined> {
    const { puzzle, level } = this;
    const map = mapFrom(puzzle.map, state);
    const thenEnd = coins.length < 2 && !settingOf(map).endsWithLastCoin;
    const objective = waypoints(
      map,
      coins.map((coin) => level.cells[coin]),
      thenEnd,
    );
    const context = new SearchContext(
      { ...puzzle, map },
      { memoryBytes: level.graph.memory.spare, objective },
    );
    let work = 0;
    yield 200;
    yield* context.findAnyPlan(this.costFunction, Infinity);
    if (context.plans.length > 0) return context.plans[0].actions;
    for (const slice of context.cheapest(this.costFunction)) {
      yield slice;
      if (context.plans.length > 0 || (work += slice) > this.legWork)
        return context.plans[0]?.actions;
    }
    return context.plans[0]?.actions ?? null;
  }
}
