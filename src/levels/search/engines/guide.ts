import { SMASHABLE } from "../../rules/cell-kinds.js";
import { type LevelMap, settingOf } from "../../rules/map.js";
import type { Puzzle } from "../../rules/puzzle.js";
import { startState } from "../../rules/state.js";
import { reach } from "../heuristics/reach.js";
import { TourBound } from "../heuristics/tour-bound.js";
import { EMPTY_SET, Sets } from "../states/sets.js";
import { States } from "../states/states.js";
import { BucketQueue } from "../stores/bucket-queue.js";
import type { Memory } from "../stores/memory.js";
import { LevelTask } from "../task/level-task.js";
import { holds, raises, takes, variableOf } from "../task/literal.js";
import { taskOf } from "../task/task-of.js";
import { END } from "../task/task.js";
import type { Trait } from "../task/traits.js";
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

/** A moment of a game: a place, the cells that are smashed, and the coins that are left. */
export interface Moment {
  readonly place: number;
  readonly smashed: readonly number[];
  readonly left: readonly number[];
}

/**
 * Answers one question after another about a level that is being played: multipath adaptive A*.
 *
 * It searches an abstraction in which a smashable cell is whatever helps, unless it is tracked. So what the
 * player smashes on the way seldom matters. A plan is played for real, and is optimal if it is legal. If
 * not, the cells that it cheated on are tracked until the next coin of that plan is taken.
 *
 * Each search teaches the later ones. If the best plan takes C, a state that was reached with effort g
 * needs at least C − g more, and that stays true as more is tracked. A search ends as soon as it
 * expands a state on an earlier plan.
 */
export class Guide {
  static readonly ASSUMES: readonly Trait[] = ["monotone", "inert goals"];

  private readonly sets: Sets;
  private readonly states: States;
  private records: Float64Array;
  private readonly tails: Tail[] = [{ edge: -1, rest: 0 }];
  /** For each cell that is tracked, the coins until which it is. END stands for always. */
  private readonly owners: (number[] | undefined)[];
  private searches = 0;

  /** Undefined for a level that lacks what it assumes. */
  static *of(puzzle: Puzzle, memory: Memory): Work<Guide | undefined> {
    const task = taskOf({ ...puzzle, chance: 0 }, memory);
    if (!task.has(Guide.ASSUMES)) return undefined;
    const { facts, edges } = yield* reach(task, memory);
    task.prune((edge) => edges[edge] === 1);
    const bound = yield* TourBound.of(task, memory);
    for (const coin of task.goals) yield* bound.add(coin);
    return new Guide(task, facts, bound);
  }

  private constructor(
    readonly task: LevelTask,
    private readonly inReach: Int32Array,
    private readonly bound: TourBound,
  ) {
    this.sets = new Sets(task.memory);
    this.states = new States(task.memory);
    this.records = task.memory.floats(64 * STRIDE);
    this.owners = new Array<undefined>(task.factCount).fill(undefined);
  }

  /** A map of the same game as a moment of the task. Undefined if the task does not cover it, as after an undo. */
  momentOf(map: LevelMap): Moment | undefined {
    const { task, inReach } = this;
    const [{ cells }, { coins }, state] = [task.map, settingOf(map), startState(map)];
    const open = new Set<number>();
    for (let cell = 0; cell < cells.length && cells !== map.cells; cell++) {
      if (cells[cell] === map.cells[cell]) continue;
      if (cells[cell] !== SMASHABLE) return undefined;
      open.add(cell);
    }
    const place = task.placeAt(state.feet, state.posture);
    const smashed = task.variablesOf({ ...state, smashed: open, taken: new Set() });
    const isLeft = (cell: number): boolean => coins.has(cell) && !state.taken.has(cell);
    const left = task.goals.filter((coin) => isLeft(task.cellIndex(coin)));
    const isCovered = [place, ...smashed].every((fact) => fact !== END && inReach[fact] === 1);
    return isCovered && left.length === coins.size - state.taken.size
      ? { place, smashed, left }
      : undefined;
  }

  /** The edges of a cheapest plan, or null if there is none. Undefined if a later call has taken over. */
  *planFrom(moment: Moment): Work<number[] | null | undefined> {
    for (;;) {
      const edges = yield* this.task.memory.lend((part) => this.search(moment, part));
      if (!edges || !this.refine(moment, edges)) return edges;
    }
  }

  private *search(moment: Moment, memory: Memory): Work<number[] | null | undefined> {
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
    const left = sets.of(moment.left);
    const set = sets.of(moment.smashed.filter((cell) => this.isTracked(cell, left)));
    reachBy(this.stateOf(moment.place, set, left), 0, -1, -1);
    for (let key; (key = queue.leastKey()) < Infinity;) {
      const state = queue.pop();
      const effort = this.records[STRIDE * state + EFFORT];
      const total = effort + this.records[STRIDE * state + BOUND];
      if (key > 2 * total + 1) continue;
      if (this.hasTail(state)) return this.learn(expanded, state, total);
      const place = states.place(state);
      const end = task.expand(place);
      const mustFinish = states.more(state) === EMPTY_SET && task.isFinish(place);
      for (let edge = mustFinish ? end - 1 : task.firstEdge(place); edge < end; edge++) {
        const next = task.isPruned(edge) ? -1 : this.after(state, edge);
        if (next >= 0) reachBy(next, effort + task.effort(edge), state, edge);
      }
      task.labels++;
      if (expanded.push(state) % (SLICE / 2) !== 0) continue;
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
      this.task.memory.charge(48);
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

  /** Plays a plan for real, and tracks each cell that it cheated on until the next coin that it takes. Returns whether there was one. */
  private refine(moment: Moment, edges: readonly number[]): boolean {
    const { task, owners } = this;
    const [open, left] = [new Set(moment.smashed), new Set(moment.left)];
    const cheats = new Set<number>();
    let hasCheated = false;
    const trackUntil = (owner: number): void => {
      for (const cell of cheats) (owners[cell] ??= []).push(owner);
      hasCheated ||= cheats.size > 0;
      cheats.clear();
    };
    for (const edge of edges) {
      let taken: number | undefined;
      for (let at = task.firstLiteral(edge); at < task.firstLiteral(edge + 1); at++) {
        const literal = task.literals[at];
        const variable = variableOf(literal);
        if (takes(literal) && left.delete(variable)) taken = variable;
        if (!holds(literal, open.has(variable))) cheats.add(variable);
        if (raises(literal)) open.add(variable);
      }
      if (taken) trackUntil(taken);
    }
    trackUntil(END);
    return hasCheated;
  }

  private isTracked(cell: number, left: number): boolean {
    return this.owners[cell]?.some((it) => it === END || this.sets.has(left, it)) ?? false;
  }

  /** The state after an edge, or -1. */
  private after(state: number, edge: number): number {
    const { task, sets, states } = this;
    const before = states.more(state);
    let [set, left] = [states.set(state), before];
    for (let at = task.firstLiteral(edge); at < task.firstLiteral(edge + 1); at++) {
      const literal = task.literals[at];
      const variable = variableOf(literal);
      if (takes(literal)) left = sets.without(left, variable);
      else if (!this.isTracked(variable, before)) continue;
      else if (!holds(literal, sets.has(set, variable))) return -1;
      else if (raises(literal)) set = sets.with(set, variable);
    }
    if (task.target(edge) === END && left !== EMPTY_SET) return -1;
    if (left !== before && set !== EMPTY_SET)
      set = sets.of(sets.list(set).filter((cell) => this.isTracked(cell, left)));
    return this.stateOf(task.target(edge), set, left);
  }

  private stateOf(place: number, set: number, left: number): number {
    const { count } = this.states;
    const state = this.states.find(place, set, left);
    if (state < count) return state;
    if (STRIDE * state === this.records.length) this.records = this.task.memory.grow(this.records);
    this.records[STRIDE * state + BOUND] = this.bound.estimate(place, this.sets, left);
    return state;
  }
}
