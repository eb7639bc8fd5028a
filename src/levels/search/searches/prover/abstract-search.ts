import { plainCostsOf } from "../../heuristics/cost-function.js";
import type { TourBound } from "../../heuristics/tour-bound.js";
import type { Offers } from "../../ledger.js";
import { allows, type Limit } from "../../plans.js";
import { CERTAIN, Chances } from "../../states/chances.js";
import { EMPTY_SET, Sets } from "../../states/sets.js";
import { ENTRY, ENTRY_COST, ENTRY_MASK, States } from "../../states/states.js";
import { BucketQueue } from "../../stores/bucket-queue.js";
import type { Memory } from "../../stores/memory.js";
import { needsTrue, raises, takes, variableOf } from "../../task/literal.js";
import { END, START, type Task } from "../../task/task.js";
import { SLICE, type Work } from "../../work.js";
import type { CellAbstraction } from "./cell-abstraction.js";
import type { Corridor } from "./corridor.js";
import { Holes, NO_HOLES, paid, smashed } from "./holes.js";
import {
  CHANCE,
  EDGE,
  HOLES,
  IS_DROPPED,
  LabelGraph,
  NO_LABEL,
  OWN_HOLES,
  PARENT,
  STATE,
  TWIN,
} from "./label-graph.js";
import { type AbstractPlan, trace } from "./trace.js";

/** An entry holds its effort in 32 bits, but only to choose which labels are compared in full. */
const MOST_ROUGH_EFFORT = 2 ** 30;
const WORK_PER_EDGE = 1 / 2;
const WORK_PER_ENTRY = 1 / 300;
const WORK_PER_COMPARISON = 1 / 50;

export interface Abstraction {
  readonly cells: CellAbstraction;
  /** It knows the goals that are asked for. */
  readonly bound: TourBound;
  /** The sets of those that are left. */
  readonly lefts: Sets;
  /** Disjoint sets of cells, of each of which every plan smashes one. */
  readonly landmarks: readonly (readonly number[])[];
}

/**
 * Finds all abstract plans below a ceiling. A state is a place, the goals left, and the modelled cells that are
 * open and near. All else that a path has done to cells is its label's marks. Ties between paths that differ
 * only in those would multiply, so they are merged, as in a relaxed decision diagram.
 *
 * Labels are expanded in order of effort, so that ties have met by then, and the bounds only prune. For each
 * real path below the ceiling, some label has all its `smashed` marks, and has saved the price of each `paid` that it lacks.
 */
export class AbstractSearch {
  private readonly labels: LabelGraph;
  private readonly sets: Sets;
  private readonly states: States;
  private readonly holes: Holes;
  private readonly chances: Chances;
  private readonly queue: BucketQueue;
  private readonly limit: Limit;
  private readonly price: number;
  /** For each state, its tour bound, or Infinity outside the corridor. */
  private estimates: Float64Array;
  private readonly ends: number[] = [];
  private leastDropped = Infinity;
  private work = 0;
  /** By how much the labels' bounds are below the ceiling, in all. */
  private slack = 0;

  constructor(
    private readonly task: Task,
    private readonly ledger: Offers,
    private readonly abstraction: Abstraction,
    private ceiling: number,
    private readonly corridor: Corridor | undefined,
    private readonly memory: Memory,
  ) {
    this.labels = new LabelGraph(memory);
    this.sets = new Sets(memory);
    this.states = new States(memory);
    this.holes = new Holes(task.factCount, abstraction.cells.groups, abstraction.landmarks, memory);
    this.chances = new Chances(task.actions, memory);
    this.queue = new BucketQueue(memory);
    this.limit = ledger.limit;
    this.price = plainCostsOf(task.actions).effort.smash;
    this.estimates = memory.floats(64);
  }

  get size(): number {
    return this.labels.count;
  }

  /** Labels grow exponentially with the ceiling. So it takes about their mean slack more to have e times as many. */
  get meanSlack(): number {
    return this.slack / this.size;
  }

  /** No plan within the limit, besides those offered, has less effort than `least`. */
  *run(): Work<{ least: number; plan?: AbstractPlan }> {
    const { task, queue, labels, ends, abstraction } = this;
    this.add(NO_LABEL, -1, EMPTY_SET, abstraction.lefts.of(abstraction.bound.goals), NO_HOLES, 0);
    while (queue.leastKey() < Infinity) {
      yield this.work;
      this.ceiling = Math.min(this.ceiling, this.ledger.best?.effort ?? Infinity);
      for (this.work = 0; this.work < SLICE && queue.leastKey() < Infinity;)
        this.expand(queue.pop());
    }
    yield this.work;
    task.labels += labels.count;
    if (this.corridor) this.leastDropped = this.ceiling;
    if (ends.length === 0) return { least: this.leastDropped };
    const least = Math.min(labels.efforts[ends[0]], this.leastDropped);
    return { least, plan: trace(task, abstraction.cells, labels, this.holes, ends[0]) };
  }

  /** Adds the states of all plans that the search has found. */
  *teach(corridor: Corridor): Work {
    const { labels, states } = this;
    yield* labels.forEachUseful(this.ends, this.ceiling, (label) => {
      const state = labels.get(label, STATE);
      corridor.add(states.place(state), states.more(state));
    });
  }

  private expand(label: number): void {
    const { task, labels } = this;
    if (labels.get(label, IS_DROPPED) === 1) return;
    const place = this.states.place(labels.get(label, STATE));
    if (place === END && allows(this.limit, this.chances.exact(labels.get(label, CHANCE))))
      this.ends.push(label);
    for (let end = task.expand(place), edge = task.firstEdge(place); edge < end; edge++)
      if (!task.isPruned(edge) && this.isWorthTaking(label, edge)) this.follow(label, edge);
  }

  /** Whether the abstraction allows an edge, and it changes anything. */
  private isWorthTaking(label: number, edge: number): boolean {
    const { task, holes, states, labels } = this;
    const { cells, lefts } = this.abstraction;
    const state = labels.get(label, STATE);
    const marks = labels.get(label, HOLES);
    let changes = task.target(edge) !== states.place(state);
    this.work += WORK_PER_EDGE;
    for (let at = task.firstLiteral(edge), end = task.firstLiteral(edge + 1); at < end; at++) {
      const literal = task.literals[at];
      const cell = variableOf(literal);
      if (takes(literal)) changes ||= lefts.has(states.more(state), cell);
      else if (cells.isModelled(cell)) {
        const isMet = needsTrue(literal)
          ? holes.has(marks, smashed(cell))
          : !this.sets.has(states.set(state), cell);
        if (!isMet) return false;
        changes ||= raises(literal) && !holes.has(marks, smashed(cell));
      }
    }
    return changes;
  }

  private follow(label: number, edge: number): void {
    const { sets, states, task, holes, labels } = this;
    const { cells, lefts, bound } = this.abstraction;
    const state = labels.get(label, STATE);
    const target = task.target(edge);
    let open = states.set(state);
    let left = states.more(state);
    let marks = labels.get(label, HOLES);
    let effort = labels.efforts[label] + bound.travelCost(edge);
    for (let at = task.firstLiteral(edge), end = task.firstLiteral(edge + 1); at < end; at++) {
      const literal = task.literals[at];
      const cell = variableOf(literal);
      if (takes(literal)) left = lefts.without(left, cell);
      if (raises(literal) && cells.isModelled(cell) && !holes.has(marks, smashed(cell))) {
        marks = holes.with(marks, smashed(cell));
        open = sets.with(open, cell);
      }
    }
    for (const cell of cells.dueAt(edge)) {
      if (holes.has(marks, paid(cell))) continue;
      marks = holes.with(marks, paid(cell));
      effort += this.price;
    }
    for (let at = sets.first(open), end = sets.first(open + 1); at < end; at++)
      if (!cells.isNear(sets.members[at], target)) open = sets.without(open, sets.members[at]);
    // A third of all edges lead straight back, and need no look-up.
    const back = labels.get(label, PARENT);
    const before = labels.get(back, STATE);
    const isStepBack =
      back !== NO_LABEL &&
      labels.get(back, HOLES) === marks &&
      states.place(before) === target &&
      states.set(before) === open &&
      states.more(before) === left;
    if (isStepBack) labels.link(label, back, effort - labels.efforts[back]);
    else if (target !== END || left === EMPTY_SET) this.add(label, edge, open, left, marks, effort);
  }

  /** Queues a label unless it is too risky, too dear or dominated. */
  private add(
    parent: number,
    edge: number,
    open: number,
    left: number,
    own: number,
    spent: number,
  ): void {
    const { holes, chances, task, labels, states } = this;
    let chance = CERTAIN;
    if (this.limit.risk < Infinity && edge >= 0) {
      chance = chances.times(labels.get(parent, CHANCE), task.action(edge));
      if (chances.risk(chance) > this.limit.risk) return;
    }
    const state = this.stateOf(edge < 0 ? START : task.target(edge), open, left);
    const least = spent + this.estimate(state, own);
    // At the end, what is owed is due.
    const effort = states.place(state) === END ? least : spent;
    if (least >= this.ceiling) return void (this.leastDropped = Math.min(this.leastDropped, least));
    const { entries } = states;
    const rough = Math.min(effort, MOST_ROUGH_EFFORT);
    const mask = holes.maskOf(own);
    let twin = NO_LABEL;
    this.work += WORK_PER_ENTRY * (states.end(state) - states.first(state));
    for (
      let entry = states.end(state) - ENTRY, first = states.first(state);
      entry >= first;
      entry -= ENTRY
    ) {
      const other = entries[entry];
      const isTie = entries[entry + ENTRY_COST] === rough;
      if (!isTie && (mask & ~entries[entry + ENTRY_MASK]) !== 0) continue;
      const saved = effort - labels.efforts[other];
      const marks = labels.get(other, HOLES);
      const loss = this.lossOf(marks, own, saved);
      if (loss >= 0 && chances.isAtLeast(labels.get(other, CHANCE), chance))
        return labels.link(parent, other, loss);
      if (saved === 0 && labels.get(other, CHANCE) === chance && holes.haveSameGroups(marks, own))
        twin = other;
    }
    const label = labels.add(effort);
    this.slack += this.ceiling - least;
    labels.set(label, STATE, state);
    labels.set(label, HOLES, twin === NO_LABEL ? own : holes.union(own, labels.get(twin, HOLES)));
    labels.set(label, CHANCE, chance);
    labels.set(label, PARENT, parent);
    labels.set(label, EDGE, edge);
    labels.set(label, TWIN, twin);
    labels.set(label, OWN_HOLES, own);
    labels.link(parent, label, 0);
    this.enter(label, state, rough);
  }

  /** Queues a label, and drops those that it dominates. */
  private enter(label: number, state: number, rough: number): void {
    const { labels, states } = this;
    const { entries } = states;
    const marks = labels.get(label, HOLES);
    const mask = this.holes.maskOf(marks);
    for (
      let entry = states.end(state) - ENTRY, first = states.first(state);
      entry >= first;
      entry -= ENTRY
    ) {
      if (entries[entry + ENTRY_COST] < rough || (entries[entry + ENTRY_MASK] & ~mask) !== 0)
        continue;
      const other = entries[entry];
      const loss = this.lossOf(
        marks,
        labels.get(other, HOLES),
        labels.efforts[other] - labels.efforts[label],
      );
      if (loss < 0 || !this.chances.isAtLeast(labels.get(label, CHANCE), labels.get(other, CHANCE)))
        continue;
      labels.set(other, IS_DROPPED, 1);
      labels.link(other, label, loss);
      states.remove(state, entry);
    }
    states.add(state, label, mask, rough);
    this.queue.push(labels.efforts[label], label);
  }

  /** What is left of a saving once some marks have made up for their lack of others. Negative if they cannot. */
  private lossOf(marks: number, others: number, saved: number): number {
    this.work += WORK_PER_COMPARISON;
    const lack =
      saved < 0
        ? Infinity
        : this.holes.lack(marks, others, this.price === 0 ? Infinity : saved / this.price);
    return lack === Infinity ? -1 : saved - this.price * lack;
  }

  /** A real plan also pays for the open cells that it has not yet needed, and for a cell of each landmark. */
  private estimate(state: number, marks: number): number {
    const { sets } = this;
    const open = this.states.set(state);
    let owed = this.abstraction.landmarks.length;
    let met = this.holes.landmarksOf(marks);
    for (let at = sets.first(open), end = sets.first(open + 1); at < end; at++) {
      if (this.holes.has(marks, paid(sets.members[at]))) continue;
      owed++;
      met |= this.holes.landmarkOf(sets.members[at]);
    }
    for (; met !== 0; met &= met - 1) owed--;
    return this.price * owed + this.estimates[state];
  }

  private stateOf(place: number, open: number, left: number): number {
    const { count } = this.states;
    const state = this.states.find(place, open, left);
    if (state < count) return state;
    if (state === this.estimates.length) this.estimates = this.memory.grow(this.estimates);
    const { bound, lefts } = this.abstraction;
    const isInside = this.corridor?.has(place, left) ?? true;
    this.estimates[state] = isInside ? bound.estimate(place, lefts, left) : Infinity;
    return state;
  }
}
