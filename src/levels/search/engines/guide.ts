import { SMASHABLE } from "../../rules/cell-kinds.js";
import { type LevelMap, settingOf } from "../../rules/map.js";
import { startState } from "../../rules/state.js";
import type { TourBound } from "../heuristics/tour-bound.js";
import type { Ledger } from "../ledger.js";
import { EMPTY_SET, Sets } from "../states/sets.js";
import { States } from "../states/states.js";
import { BucketQueue } from "../stores/bucket-queue.js";
import type { Memory } from "../stores/memory.js";
import type { LevelTask } from "../task/level-task.js";
import { flips, holds, raises, sets as isSet, variableOf } from "../task/literal.js";
import { actionsOf } from "../task/replay.js";
import { CELL_LAYER, END } from "../task/task.js";
import { SLICE, type Work } from "../work.js";

/** A state's record. The first three are of the search whose number is at SEARCH. */
const EFFORT = 0;
const PARENT = 1;
const EDGE = 2;
const SEARCH = 3;
/** No plan from the state has less effort. */
const BOUND = 4;
/** A plan from the state that has just that effort, as an index of `tails`. 0 is none. */
const TAIL = 5;
const STRIDE = 6;

interface Tail {
  readonly edge: number;
  readonly rest: number;
}

/** A moment of a game: a place, the cells that are smashed, and the other variables that are true. */
interface Moment {
  readonly place: number;
  readonly smashed: readonly number[];
  readonly values: readonly number[];
}

/**
 * Answers one question after another about a level that is being played: multipath adaptive A*.
 *
 * It searches an abstraction in which a smashable cell is whatever helps, unless it is tracked. So what the
 * player smashes on the way seldom matters. A plan is played for real, and is optimal if it is legal. If
 * not, the cells that it cheated on are tracked until that plan next takes or unlocks something.
 *
 * Each search teaches the later ones. If the best plan takes C, a state that was reached with effort g
 * needs at least C − g more, and that stays true as more is tracked. A search ends as soon as it
 * expands a state on an earlier plan.
 */
export class Guide {
  private readonly sets: Sets;
  /** Each is a place, the tracked cells that are smashed, and the other variables that are true. */
  private readonly states: States;
  private records: Float64Array;
  private readonly tails: Tail[] = [{ edge: -1, rest: 0 }];
  /** For each cell that is tracked, the variables until which it is. END stands for always. */
  private readonly owners: (number[] | undefined)[];
  /** For each set of variables that are true, the bound's goals that are not. */
  private readonly stopsLeft = new Map<number, number>();
  private searches = 0;

  /** The task is grounded as a whole, and every plan must set the bound's goals. */
  constructor(
    private readonly task: LevelTask,
    private readonly memory: Memory,
    private readonly bound: TourBound,
  ) {
    this.sets = new Sets(memory);
    this.states = new States(memory);
    this.records = memory.floats(64 * STRIDE);
    this.owners = new Array<undefined>(task.factCount).fill(undefined);
  }

  /**
   * Offers a plan of least effort for what is left of the task's level after some legal actions, whatever
   * its chance, and raises the bound to that. Returns false if a later call has taken over.
   */
  *settle(map: LevelMap, ledger: Ledger): Work<boolean> {
    for (const moment = this.momentOf(map); ;) {
      const edges = yield* this.memory.lend((part) => this.search(moment, ledger, part));
      if (edges === undefined) return false;
      if (edges && this.refine(moment, edges)) continue;
      ledger.raise(edges ? ledger.offer(actionsOf(this.task, edges)).effort : Infinity);
      return true;
    }
  }

  private momentOf(map: LevelMap): Moment {
    const { task } = this;
    const [{ cells }, { coins }, state] = [task.map, settingOf(map), startState(map)];
    const open = new Set<number>();
    for (let cell = 0; (cell = cells.indexOf(SMASHABLE, cell)) >= 0; cell++)
      if (map.cells[cell] !== SMASHABLE) open.add(cell);
    const isTaken = (cell: number): boolean => !coins.has(cell) || state.taken.has(cell);
    const held = (state.fixtures && task.keys?.valuesOf(state.fixtures)) ?? [];
    return {
      place: task.placeAt(state.feet, state.posture),
      smashed: task.variablesOf({ ...state, smashed: open, taken: new Set() }),
      values: [...task.goals.filter((coin) => isTaken(task.cellIndex(coin))), ...held],
    };
  }

  /** The edges of a cheapest plan in the abstraction, or null if there is none. */
  private *search(
    moment: Moment,
    ledger: Ledger,
    memory: Memory,
  ): Work<number[] | null | undefined> {
    const { task, sets, states } = this;
    const search = ++this.searches;
    const queue = new BucketQueue(memory);
    const expanded: number[] = [];
    const reachBy = (state: number, effort: number, parent: number, edge: number): void => {
      const { records } = this;
      const at = STRIDE * state;
      if (records[at + SEARCH] === search && records[at + EFFORT] <= effort) return;
      records[at + EFFORT] = effort;
      records[at + PARENT] = parent;
      records[at + EDGE] = edge;
      records[at + SEARCH] = search;
      // Among equals, a state with a known plan goes first.
      queue.push(2 * (effort + records[at + BOUND]) + (records[at + TAIL] === 0 ? 1 : 0), state);
    };
    const values = sets.of(moment.values);
    const set = sets.of(moment.smashed.filter((cell) => this.isTracked(cell, values)));
    reachBy(this.stateOf(moment.place, set, values), 0, -1, -1);
    for (let key; (key = queue.leastKey()) < Infinity;) {
      const state = queue.pop();
      const effort = this.records[STRIDE * state + EFFORT];
      const total = effort + this.records[STRIDE * state + BOUND];
      if (key > 2 * total + 1) continue;
      if (this.hasTail(state)) return this.learn(expanded, state, total);
      const place = states.place(state);
      const end = task.expand(place);
      const mustFinish = task.isFinish(place) && this.hasAllCoins(states.more(state));
      for (let edge = mustFinish ? end - 1 : task.firstEdge(place); edge < end; edge++) {
        const next = task.isPruned(edge) ? -1 : this.after(state, edge);
        if (next >= 0) reachBy(next, effort + task.effort(edge), state, edge);
      }
      task.labels++;
      if (expanded.push(state) % (SLICE / 2) !== 0) continue;
      ledger.raise(total);
      yield SLICE;
      if (search !== this.searches) return undefined;
    }
    this.learn(expanded, -1, Infinity);
    return null;
  }

  /** Raises the bounds, and returns the plan through a state whose own plan is known. */
  private learn(expanded: readonly number[], last: number, total: number): number[] {
    const { records, tails } = this;
    for (const state of expanded) {
      const at = STRIDE * state;
      if (total - records[at + EFFORT] <= records[at + BOUND]) continue;
      records[at + BOUND] = total - records[at + EFFORT];
      records[at + TAIL] = 0;
    }
    let tail = last < 0 ? 0 : records[STRIDE * last + TAIL];
    for (let at = STRIDE * last; at >= 0 && records[at + PARENT] >= 0;) {
      this.memory.charge(48);
      tail = tails.push({ edge: records[at + EDGE], rest: tail }) - 1;
      at = STRIDE * records[at + PARENT];
      records[at + TAIL] = tail;
    }
    const edges: number[] = [];
    for (; tail !== 0; tail = tails[tail].rest) edges.push(tails[tail].edge);
    return edges;
  }

  /** Whether a state's known plan is still legal, now that more cells may be tracked. */
  private hasTail(first: number): boolean {
    const { tails } = this;
    let state = first;
    let tail = this.records[STRIDE * first + TAIL];
    for (; tail !== 0 && state >= 0; tail = tails[tail].rest)
      state = this.after(state, tails[tail].edge);
    if (state < 0) this.records[STRIDE * first + TAIL] = 0;
    return state >= 0 && this.states.place(state) === END;
  }

  /** Plays a plan for real, and tracks each cell that it cheated on until it next sets another variable for good. Returns whether there was one. */
  private refine(moment: Moment, edges: readonly number[]): boolean {
    const { task, owners } = this;
    const made = new Set([...moment.smashed, ...moment.values]);
    const cheats = new Set<number>();
    let hasCheated = false;
    const trackUntil = (owner: number): void => {
      for (const cell of cheats) (owners[cell] ??= []).push(owner);
      hasCheated ||= cheats.size > 0;
      cheats.clear();
    };
    for (const edge of edges) {
      let gained: number | undefined;
      for (let at = task.firstLiteral(edge); at < task.firstLiteral(edge + 1); at++) {
        const literal = task.literals[at];
        const variable = variableOf(literal);
        const isCell = task.layer(variable) === CELL_LAYER;
        if (isCell && !holds(literal, made.has(variable))) cheats.add(variable);
        if (!isSet(literal) || flips(literal) || made.has(variable)) continue;
        made.add(variable);
        if (!isCell) gained = variable;
      }
      if (gained) trackUntil(gained);
    }
    trackUntil(END);
    return hasCheated;
  }

  private isTracked(cell: number, values: number): boolean {
    return this.owners[cell]?.some((it) => !this.sets.has(values, it)) ?? false;
  }

  private hasAllCoins(values: number): boolean {
    return this.task.goals.every((coin) => this.sets.has(values, coin));
  }

  /** The state after an edge, or -1. */
  private after(state: number, edge: number): number {
    const { task, sets, states } = this;
    const before = states.more(state);
    let [set, values] = [states.set(state), before];
    for (let at = task.firstLiteral(edge); at < task.firstLiteral(edge + 1); at++) {
      const literal = task.literals[at];
      const variable = variableOf(literal);
      const isCell = task.layer(variable) === CELL_LAYER;
      if (isCell && !this.isTracked(variable, before)) continue;
      const isTrue = sets.has(isCell ? set : before, variable);
      if (!holds(literal, isTrue)) return -1;
      if (isCell) set = raises(literal) ? sets.with(set, variable) : set;
      else if (isTrue && flips(literal)) values = sets.without(values, variable);
      else if (isSet(literal)) values = sets.with(values, variable);
    }
    if (values !== before && task.keys) {
      const derived = task.keys.apply(edge, new Set(sets.list(before)));
      values = sets.of([...derived].filter((it) => task.layer(it) !== CELL_LAYER));
    }
    if (task.target(edge) === END && !this.hasAllCoins(values)) return -1;
    if (values !== before && set !== EMPTY_SET)
      set = sets.of(sets.list(set).filter((cell) => this.isTracked(cell, values)));
    return this.stateOf(task.target(edge), set, values);
  }

  private stateOf(place: number, set: number, values: number): number {
    const { sets, states, bound, stopsLeft } = this;
    const { count } = states;
    const state = states.find(place, set, values);
    if (state < count) return state;
    if (STRIDE * state === this.records.length) this.records = this.memory.grow(this.records);
    // A switch that is off may have been pressed twice.
    const isLeft = (it: number): boolean =>
      !sets.has(values, it) && this.task.keys?.namesOf.get(it)?.[0].on !== it;
    const left = stopsLeft.get(values) ?? sets.of(bound.goals.filter(isLeft));
    stopsLeft.set(values, left);
    this.records[STRIDE * state + BOUND] = bound.estimate(place, sets, left);
    return state;
  }
}
