import { below, type Random } from "../../../base/random.js";
import type { Action } from "../../rules/action.js";
import { mapFrom, type Puzzle } from "../../rules/puzzle.js";
import { effortOf } from "../../rules/replay.js";
import { applyAction, hasEscaped, startState, type State } from "../../rules/state.js";
import { anyPlan } from "../any-plan.js";
import type { CostFunction } from "../bounds/cost-function.js";
import { SearchContext } from "../context.js";
import { waypoints } from "../graph/objective.js";
import { Memory } from "../stores/memory.js";
import { GAVE_UP, type Task, within } from "../task.js";
import { CoinGraph } from "./coin-graph.js";

/** Greedy search builds the whole graph, so in a larger one a sweep, which stays near, goes first. */
const MANY_EDGES = 10_000;

/** A route that fails proves nothing: another order, or other legs, may do. */
type Outcome = readonly Action[] | undefined;

export interface RouteOptions {
  readonly costFunction: CostFunction;
  /** The most work for one leg. */
  readonly legWork: number;
  /** Whether to smash cells to shorten a leg. Greedy search smashes only where it must. */
  readonly takesShortcuts: boolean;
  readonly random: Random;
  /** Told what it took to get from one coin, or from the start, to the next. */
  readonly onLeg: (from: number | undefined, to: number, effort: number) => void;
  /** Told of each coin that could not be taken after another. */
  readonly onConflict: (first: number, second: number) => void;
  /** Told of coins that no leg from the start could take, in either order. */
  readonly onSuspects: (coins: readonly number[]) => void;
}

/** A real state in which a coin has just been taken, and the plan so far. */
interface Stop {
  readonly coin?: number;
  readonly state: State;
  readonly plan: readonly Action[];
}

/**
 * Turns an order of the coins into a plan, a leg at a time. Each leg is planned through the next two
 * coins and kept as far as the first, so that it prepares its own way on. Where a leg fails, the
 * order is repaired and the route goes back to an earlier stop.
 */
export class Route {
  private readonly stops: Stop[];

  constructor(
    private readonly puzzle: Puzzle,
    private readonly level: CoinGraph,
    private order: readonly number[],
    private readonly options: RouteOptions,
  ) {
    this.stops = [{ state: startState(puzzle.map), plan: [] }];
  }

  *plan(): Task<Outcome> {
    const { stops, options } = this;
    const { cells } = this.level;
    for (let repairs = 0; repairs < 10 + cells.length;) {
      const { state, plan } = stops[stops.length - 1];
      if (hasEscaped(this.puzzle.map, state)) return plan;
      const pair = this.order.filter((coin) => !state.taken.has(cells[coin])).slice(0, 2);
      let leg = yield* this.leg(pair);
      for (let back = 1; !leg; back *= 2, repairs++) {
        const turned = pair.length < 2 ? leg : yield* this.leg(pair.toReversed());
        if (turned) {
          options.onConflict(pair[0], pair[1]);
          pair.reverse();
          leg = turned;
        } else if (stops.length === 1) {
          options.onSuspects(pair);
          return undefined;
        } else {
          // With every coin taken and no way to the end, the last coin is planned again.
          if (pair.length === 0) pair.push(...stops.slice(-1).flatMap(({ coin }) => coin ?? []));
          stops.length = Math.max(1, stops.length - back);
          leg = yield* this.leg(pair);
        }
      }
      const next = this.advance(leg, cells[pair[0]]);
      const lost = yield* this.lostCoins(next.state);
      if (lost.length === 0) {
        const last = stops[stops.length - 1];
        if (pair.length > 0)
          options.onLeg(last.coin, pair[0], effortOf(next.plan.slice(last.plan.length)));
        stops.push({ ...next, coin: pair[0] });
        this.promote(pair);
      } else {
        repairs++;
        for (const coin of lost) options.onConflict(pair[0], coin);
        this.promote(below(options.random, 2) === 0 ? [pair[0], lost[0]] : [...lost, pair[0]]);
      }
    }
    return undefined;
  }

  private promote(coins: readonly number[]): void {
    this.order = [...new Set([...coins, ...this.order])];
  }

  /** From the last stop through some coins in order; with fewer than two, on to the level's end. */
  private *leg(coins: readonly number[]): Task<Outcome> {
    const { puzzle, level, options } = this;
    const map = mapFrom(puzzle.map, this.stops[this.stops.length - 1].state);
    const objective = waypoints(
      map,
      coins.map((coin) => level.cells[coin]),
    );
    const memoryBytes = level.graph.memory.spare;
    const { costFunction } = options;
    const rest = { ...puzzle, map };
    const sweep = function* (most: number): Task<readonly Action[] | undefined> {
      const context = new SearchContext(rest, { memoryBytes, objective });
      yield* context.findAnyPlan(costFunction, most);
      return context.plans[0]?.actions;
    };
    const swept = level.graph.edgeCount > MANY_EDGES ? yield* sweep(Infinity) : undefined;
    if (swept) return swept;
    const leg = yield* within(
      options.legWork,
      anyPlan(rest, costFunction, { memoryBytes, objective }),
    );
    if (leg === GAVE_UP) return undefined;
    if (!leg || !options.takesShortcuts) return leg;
    const costOf = (action: Action): number => costFunction.costs[puzzle.actions.indexOf(action)];
    return (yield* sweep(leg.reduce((sum, action) => sum + costOf(action), -1))) ?? leg;
  }

  /** Plays a leg from the last stop until the coin in a cell is taken. */
  private advance(leg: readonly Action[], cell: number): Stop {
    const { map } = this.puzzle;
    const { state, plan } = this.stops[this.stops.length - 1];
    let now = state;
    let steps = 0;
    while (steps < leg.length && !now.taken.has(cell) && !hasEscaped(map, now))
      now = applyAction(map, now, leg[steps++]);
    return { state: now, plan: [...plan, ...leg.slice(0, steps)] };
  }

  /** The coins that are out of reach from a state, even under the delete relaxation, in their order. */
  private *lostCoins(state: State): Task<number[]> {
    const { puzzle, level } = this;
    if (state.smashed.size === 0 || hasEscaped(puzzle.map, state)) return [];
    const rest = yield* CoinGraph.of(
      { ...puzzle, map: mapFrom(puzzle.map, state) },
      new Memory(level.graph.memory.spare),
      false,
    );
    const lost = new Set(rest.cells.filter((_, coin) => rest.placesOf[coin].length === 0));
    return this.order.filter((coin) => lost.has(level.cells[coin]));
  }
}
