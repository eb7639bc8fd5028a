import { below, type Random } from "../../../../base/random.js";
import type { Action } from "../../../rules/action.js";
import { mapFrom } from "../../../rules/puzzle.js";
import { effortOf } from "../../../rules/replay.js";
import { applyAction, hasEscaped, startState, type State } from "../../../rules/state.js";
import type { CostFunction } from "../../heuristics/cost-function.js";
import { pruneUseless, reach } from "../../heuristics/reach.js";
import { type Attempt, Run } from "../../run.js";
import type { Memory } from "../../stores/memory.js";
import { planOf } from "../../task/replay.js";
import { within, type Work } from "../../work.js";
import { greedyPlan } from "../greedy.js";
import { polishBySweep } from "../polish.js";

/** Greedy search grounds the whole task, so in a larger one a sweep, which stays near, goes first. */
const MANY_EDGES = 10_000;

/** A route that fails proves nothing: another order, or other legs, may do. */
type Outcome = readonly Action[] | undefined;

/** A coin is its index among the task's goals. */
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
  private readonly cells: readonly number[];

  constructor(
    private readonly attempt: Attempt,
    private readonly memory: Memory,
    private order: readonly number[],
    private readonly options: RouteOptions,
  ) {
    const { task } = attempt;
    this.stops = [{ state: startState(task.map), plan: [] }];
    this.cells = task.goals.map((goal) => task.cellIndex(goal));
  }

  private get last(): Stop {
    return this.stops[this.stops.length - 1];
  }

  *plan(): Work<Outcome> {
    const { stops, options, cells } = this;
    const { task, hints } = this.attempt;
    for (let repairs = 0; repairs < 10 + cells.length;) {
      const { state, plan } = this.last;
      if (hasEscaped(task.map, state)) return plan;
      const pair = this.order.filter((coin) => !state.taken.has(cells[coin])).slice(0, 2);
      let leg = yield* this.leg(pair);
      for (let back = 1; !leg; back *= 2, repairs++) {
        leg = pair.length < 2 ? undefined : yield* this.leg(pair.toReversed());
        if (leg) {
          options.onConflict(pair[0], pair[1]);
          pair.reverse();
        } else if (stops.length === 1) {
          hints.suspects = { goals: pair.map((coin) => task.goals[coin]), work: options.legWork };
          return undefined;
        } else {
          // With every coin taken and no way to the end, the last coin is planned again.
          if (pair.length === 0 && this.last.coin !== undefined) pair.push(this.last.coin);
          stops.length = Math.max(1, stops.length - back);
          leg = yield* this.leg(pair);
        }
      }
      const next = this.advance(leg, cells[pair[0]]);
      const lost = yield* this.memory.lend((part) => this.lostCoins(next.state, part));
      if (lost.length === 0) {
        const { coin, plan } = this.last;
        if (pair.length > 0) options.onLeg(coin, pair[0], effortOf(next.plan.slice(plan.length)));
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
  private leg(coins: readonly number[]): Work<Outcome> {
    const { puzzle, task } = this.attempt;
    const { costFunction, legWork, takesShortcuts } = this.options;
    const rest = { ...puzzle, map: mapFrom(puzzle.map, this.last.state) };
    const view = { waypoints: coins.map((coin) => this.cells[coin]) };
    function* greedily(run: Run, memory: Memory): Work<Outcome> {
      yield* pruneUseless(run.task, memory);
      const edges = yield* memory.lend((part) => greedyPlan(run.task, part));
      return edges && (yield* polishBySweep(run, planOf(run.task, edges), costFunction, memory));
    }
    return this.memory.lend(function* (memory) {
      const run = new Run(rest, memory, { view });
      const isLarge = task.edgeCount > MANY_EDGES;
      const swept = isLarge ? yield* run.sweeps.anyPlan(costFunction, Infinity) : undefined;
      if (swept) return swept.actions;
      const leg = yield* within(legWork, greedily(run, memory));
      if (!leg || !takesShortcuts) return leg;
      const costOf = (action: Action): number => costFunction.costs[puzzle.actions.indexOf(action)];
      const less = leg.reduce((sum, action) => sum + costOf(action), -1);
      return (yield* run.sweeps.anyPlan(costFunction, less))?.actions ?? leg;
    });
  }

  /** Plays a leg from the last stop until the coin in a cell is taken. */
  private advance(leg: readonly Action[], cell: number): Stop {
    const { map } = this.attempt.puzzle;
    let { state } = this.last;
    let steps = 0;
    while (steps < leg.length && !state.taken.has(cell) && !hasEscaped(map, state))
      state = applyAction(map, state, leg[steps++]);
    return { state, plan: [...this.last.plan, ...leg.slice(0, steps)] };
  }

  /** The coins that are out of reach from a state, even under the delete relaxation, in their order. */
  private *lostCoins(state: State, memory: Memory): Work<number[]> {
    const { task } = this.attempt;
    if (state.smashed.size === 0 || hasEscaped(task.map, state)) return [];
    const place = task.placeAt(state.feet, state.posture);
    const { facts } = yield* reach(task, memory, place, task.variablesOf(state));
    return this.order.filter((coin) => facts[task.goals[coin]] === 0);
  }
}
