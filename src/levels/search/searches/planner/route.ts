import { below, type Random } from "../../../../base/random.js";
import type { Action } from "../../../rules/action.js";
import { mapFrom } from "../../../rules/puzzle.js";
import type { CostFunction } from "../../heuristics/cost-function.js";
import { pruneUseless, reach } from "../../heuristics/reach.js";
import { type Attempt, Run } from "../../run.js";
import type { Memory } from "../../stores/memory.js";
import { sets, variableOf } from "../../task/literal.js";
import { planOf, replayEdges } from "../../task/replay.js";
import { END, START } from "../../task/task.js";
import { within, type Work } from "../../work.js";
import type { Frontier } from "../frontier.js";
import { greedyPlan } from "../greedy.js";
import { polishBySweep } from "../polish.js";
import { walk } from "./walk.js";

/** Greedy search grounds the whole task, so in a larger one a sweep, which stays near, goes first. */
const MANY_EDGES = 10_000;

/** A route that fails proves nothing: another order, or other legs, may do. */
type Outcome = readonly number[] | undefined;

/** A coin is its index among the task's goals. */
export interface RouteOptions {
  readonly costFunction: CostFunction;
  /** The most work for one leg. */
  readonly legWork: number;
  /** Whether to smash cells to shorten a leg. Greedy search smashes only where it must. */
  readonly takesShortcuts: boolean;
  readonly random: Random;
  /** For `walk`. */
  readonly frontier: Frontier;
  /** Told what it took to get from one coin, or from the start, to the next. */
  readonly onLeg: (from: number | undefined, to: number, effort: number) => void;
  /** Told of each coin that could not be taken after another. */
  readonly onConflict: (first: number, second: number) => void;
}

/** A coin that has just been taken, and how many edges and true variables the route had by then. */
interface Stop {
  readonly coin?: number;
  readonly steps: number;
  readonly changes: number;
}

/**
 * Turns an order of the coins into a plan, a leg at a time. Each leg is planned through the next two
 * coins and kept as far as the first, so that it prepares its own way on. Where a leg fails, the
 * order is repaired and the route goes back to an earlier stop.
 */
export class Route {
  private readonly stops: Stop[] = [{ steps: 0, changes: 0 }];
  private readonly edges: number[] = [];
  /** The variables that are true, in the order in which they were set. */
  private readonly changes: number[] = [];
  private readonly values = new Set<number>();
  /** The coins before this index of the order have been taken. */
  private done = 0;

  constructor(
    private readonly attempt: Attempt,
    private readonly memory: Memory,
    private order: readonly number[],
    private readonly options: RouteOptions,
  ) {}

  private get last(): Stop {
    return this.stops[this.stops.length - 1];
  }

  private get place(): number {
    const edge = this.edges.at(-1);
    return edge === undefined ? START : this.attempt.task.target(edge);
  }

  *plan(): Work<Outcome> {
    const { stops, options, edges, changes } = this;
    const { task, hints } = this.attempt;
    for (let repairs = 0; repairs < 10 + task.goals.length;) {
      if (this.place === END) return edges;
      const pair = this.nextPair();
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
          this.goBack(Math.max(1, stops.length - back));
          leg = yield* this.leg(pair);
        }
        this.promote(pair);
      }
      const { coin, steps } = this.last;
      const hasSmashed = this.advance(leg, task.goals[pair[0]]);
      const lost = hasSmashed ? yield* this.memory.lend((part) => this.lostCoins(part)) : [];
      if (lost.length === 0) {
        const effort = edges.slice(steps).reduce((sum, edge) => sum + task.effort(edge), 0);
        if (pair.length > 0) options.onLeg(coin, pair[0], effort);
        stops.push({ coin: pair[0], steps: edges.length, changes: changes.length });
      } else {
        repairs++;
        this.goBack(stops.length);
        for (const coin of lost) options.onConflict(pair[0], coin);
        this.promote(below(options.random, 2) === 0 ? [pair[0], lost[0]] : [...lost, pair[0]]);
      }
    }
    return undefined;
  }

  private nextPair(): number[] {
    const { order, values } = this;
    const { goals } = this.attempt.task;
    const pair: number[] = [];
    for (let at = this.done; at < order.length && pair.length < 2; at++) {
      if (!values.has(goals[order[at]])) pair.push(order[at]);
      else if (pair.length === 0) this.done++;
    }
    return pair;
  }

  private promote(coins: readonly number[]): void {
    this.order = [...new Set([...coins, ...this.order])];
    this.done = 0;
  }

  /** Undoes all that came after some number of stops. */
  private goBack(stops: number): void {
    this.stops.length = stops;
    this.edges.length = this.last.steps;
    for (const variable of this.changes.splice(this.last.changes)) this.values.delete(variable);
    this.done = 0;
  }

  /** From the last stop through some coins in order; with fewer than two, on to the level's end. */
  private *leg(coins: readonly number[]): Work<Outcome> {
    const { task } = this.attempt;
    const { costFunction, frontier, takesShortcuts } = this.options;
    const goals = coins.map((coin) => task.goals[coin]);
    const walked = yield* walk(task, this.place, goals, this.values, costFunction.costs, frontier);
    if (walked && !takesShortcuts) return walked;
    const cost = walked?.reduce((sum, edge) => sum + costFunction.costs[task.action(edge)], 0);
    const actions = yield* this.smashingLeg(goals, cost);
    return (actions && this.edgesOf(actions)) ?? walked;
  }

  /** It must cost less than a leg that is known. */
  private smashingLeg(
    goals: readonly number[],
    known?: number,
  ): Work<readonly Action[] | undefined> {
    const { puzzle, task } = this.attempt;
    const { costFunction, legWork, takesShortcuts } = this.options;
    const rest = { ...puzzle, map: mapFrom(puzzle.map, task.stateOf(this.place, this.changes)) };
    const view = { waypoints: goals.map((goal) => task.cellIndex(goal)) };
    function* greedily(run: Run, memory: Memory): Work<readonly Action[] | undefined> {
      yield* pruneUseless(run.task, memory);
      const edges = yield* memory.lend((part) => greedyPlan(run.task, part));
      return edges && (yield* polishBySweep(run, planOf(run.task, edges), costFunction, memory));
    }
    return this.memory.lend(function* (memory) {
      const run = new Run(rest, memory, { view });
      yield rest.map.cells.length / 32;
      if (known !== undefined) return (yield* run.sweeps.anyPlan(costFunction, known - 1))?.actions;
      const isLarge = task.edgeCount > MANY_EDGES;
      const swept = isLarge ? yield* run.sweeps.anyPlan(costFunction, Infinity) : undefined;
      if (swept) return swept.actions;
      const leg = yield* within(legWork, greedily(run, memory));
      if (!leg || !takesShortcuts) return leg;
      const less = leg.reduce((sum, action) => sum + costFunction.of(action), -1);
      return (yield* run.sweeps.anyPlan(costFunction, less))?.actions ?? leg;
    });
  }

  /** The edges of some actions from the last stop. Undefined if one is known to be in no plan. */
  private edgesOf(actions: readonly Action[]): Outcome {
    const { task } = this.attempt;
    const edges: number[] = [];
    const values = new Set(this.values);
    let { place } = this;
    const land = (): void => {
      for (let edge; (edge = task.onward?.(place)) !== undefined; place = task.target(edge))
        edges.push(edge);
    };
    land();
    for (const { name } of actions) {
      const isMeant = (edge: number): boolean =>
        task.step(edge)?.name === name &&
        replayEdges(task, [edge], (it) => values.has(it)).failed.length === 0;
      let edge = task.firstEdge(place);
      while (edge < task.expand(place) && (task.isPruned(edge) || !isMeant(edge))) edge++;
      if (edge === task.expand(place)) return undefined;
      for (const variable of replayEdges(task, [edge]).set) values.add(variable);
      edges.push(edge);
      place = task.target(edge);
      land();
    }
    return edges;
  }

  /** Plays a leg until a goal is taken. Returns whether it has smashed anything. */
  private advance(leg: readonly number[], goal: number): boolean {
    const { task } = this.attempt;
    let hasSmashed = false;
    for (const edge of leg) {
      if (this.values.has(goal)) break;
      this.edges.push(edge);
      hasSmashed ||= task.actions[task.action(edge)].smashes.length > 0;
      for (const literal of task.literalsOf(edge)) {
        if (!sets(literal) || this.values.has(variableOf(literal))) continue;
        this.values.add(variableOf(literal));
        this.changes.push(variableOf(literal));
      }
    }
    return hasSmashed;
  }

  /** The coins that are now out of reach, even under the delete relaxation, in their order. */
  private *lostCoins(memory: Memory): Work<number[]> {
    const { task } = this.attempt;
    const { facts } = yield* reach(task, memory, this.place, this.changes);
    return this.order.filter((coin) => facts[task.goals[coin]] === 0);
  }
}
