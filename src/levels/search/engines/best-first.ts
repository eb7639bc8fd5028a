import type { Ledger } from "../ledger.js";
import { allows, atLeast, type Limit } from "../plans.js";
import { CERTAIN, Chances } from "../states/chances.js";
import { EMPTY_SET, Sets } from "../states/sets.js";
import { ENTRY, ENTRY_COST, States } from "../states/states.js";
import { BucketQueue } from "../stores/bucket-queue.js";
import type { Memory } from "../stores/memory.js";
import { sets, variableOf } from "../task/literal.js";
import { END, START, type Task } from "../task/task.js";
import { SLICE, type Work } from "../work.js";

/** A node's record. Its state is its place, its set of true variables and its set of goals left. */
const PLACE = 0;
const SET = 1;
const LEFT = 2;
/** Whatever else a policy compares for dominance. */
const MEMO = 3;
const CHANCE = 4;
const PARENT = 5;
const EDGE = 6;
const STRIDE = 7;

/** Node 0 is the parent of the first node, and stands for none. */
export const NO_NODE = 0;

/** In place of the effort of a node that need not be expanded. */
const DOMINATED = -1;
/** An entry holds its effort in 32 bits, but only to choose which nodes are compared in full. */
const MOST_ROUGH_EFFORT = 2 ** 30;
const WORK_PER_NODE = 2.5;

/**
 * Best-first search from the start, over whole states. As it stands it is uniform-cost search, which
 * assumes nothing. A subclass is a policy: it overrides how nodes are followed, estimated or compared.
 *
 * A node is dropped if another of its state has no more effort and no less chance.
 */
export class BestFirst {
  count = 1;
  /** With an admissible estimate, no plan that is still to be found has less effort. */
  lowerBound = 0;
  readonly sets: Sets;
  protected readonly queue: BucketQueue;
  protected work = 0;
  /** Nodes whose bound is this or more are dropped. */
  private ceiling = Infinity;
  private leastDropped = Infinity;
  private readonly states: States;
  private readonly chances: Chances;
  private records: Int32Array;
  private efforts: Float64Array;

  constructor(
    protected readonly task: Task,
    protected readonly memory: Memory,
    private readonly limit: Limit = atLeast(0),
    sets = new Sets(memory),
  ) {
    this.sets = sets;
    this.queue = new BucketQueue(memory);
    this.states = new States(memory);
    this.chances = new Chances(task.actions, memory);
    this.records = memory.ints(64 * STRIDE);
    this.efforts = memory.floats(64);
  }

  place(node: number): number {
    return this.records[node * STRIDE + PLACE];
  }
  set(node: number): number {
    return this.records[node * STRIDE + SET];
  }
  left(node: number): number {
    return this.records[node * STRIDE + LEFT];
  }
  memo(node: number): number {
    return this.records[node * STRIDE + MEMO];
  }
  parent(node: number): number {
    return this.records[node * STRIDE + PARENT];
  }
  edge(node: number): number {
    return this.records[node * STRIDE + EDGE];
  }
  effort(node: number): number {
    return this.efforts[node];
  }

  edgesTo(last: number): number[] {
    const edges: number[] = [];
    for (let node = last; this.parent(node) !== NO_NODE; node = this.parent(node))
      edges.push(this.edge(node));
    return edges.reverse();
  }

  /** Adds the first node. A search for fewer than all goals is one of a relaxed task. */
  start(goals: Iterable<number> = this.task.goals): this {
    const set = this.sets.of(this.task.changes?.initial ?? []);
    this.add(NO_NODE, -1, set, this.sets.of(goals), EMPTY_SET, 0);
    return this;
  }

  /**
   * The edges of the first plan that leaves the queue. With a ledger, it raises its bound on the way,
   * and ends with no plan when none can beat its best.
   */
  *firstPlan(ledger?: Ledger): Work<number[] | undefined> {
    for (;;) {
      this.ceiling = ledger?.upperBound ?? Infinity;
      const last = this.runSlice();
      ledger?.raise(Math.min(this.lowerBound, this.leastDropped));
      if (last !== NO_NODE) return this.edgesTo(last);
      if (this.lowerBound >= this.ceiling) return undefined;
      yield this.work;
    }
  }

  /** Takes the best node that is not dominated off the queue. */
  next(): number {
    for (const { queue } = this; ;) {
      this.lowerBound = Math.max(this.lowerBound, Math.floor(queue.leastKey()));
      if (this.lowerBound >= this.ceiling) return NO_NODE;
      const node = queue.pop();
      if (this.efforts[node] !== DOMINATED) return node;
    }
  }

  expand(node: number): void {
    const { task } = this;
    const place = this.place(node);
    for (let end = task.expand(place), edge = task.firstEdge(place); edge < end; edge++)
      if (!task.isPruned(edge)) this.follow(node, edge);
  }

  protected follow(node: number, edge: number): void {
    const set = this.sets.after(this.set(node), this.task, edge);
    if (set < 0) return;
    const effort = this.effort(node) + this.task.effort(edge);
    this.add(node, edge, set, this.leftAfter(this.left(node), edge), EMPTY_SET, effort);
  }

  /** A node's key in the queue, which must not be more than the effort of any plan through it. */
  protected keyOf(node: number): number {
    return this.effort(node);
  }

  /** Whether one memo is as good as another. */
  protected isAsGood(_memo: number, _other: number): boolean {
    return true;
  }

  protected leftAfter(before: number, edge: number): number {
    const { task } = this;
    let left = before;
    for (let at = task.firstLiteral(edge); at < task.firstLiteral(edge + 1); at++)
      if (sets(task.literals[at])) left = this.sets.without(left, variableOf(task.literals[at]));
    return left;
  }

  /** Queues a node unless it is dominated, and drops those that it dominates. */
  protected add(
    parent: number,
    edge: number,
    set: number,
    left: number,
    memo: number,
    effort: number,
  ): void {
    const { states, chances, task } = this;
    const node = this.write(parent, edge, set, effort);
    const { records } = this;
    const at = node * STRIDE;
    const place = records[at + PLACE];
    const before = this.parent(parent);
    const isStepBack =
      before !== NO_NODE && this.place(before) === place && this.set(before) === set;
    if (isStepBack && this.left(before) === left && this.memo(before) === memo) return;
    if (place === END && left !== EMPTY_SET) return;
    if (this.limit.risk < Infinity && parent !== NO_NODE) {
      records[at + CHANCE] = chances.times(records[parent * STRIDE + CHANCE], task.action(edge));
      if (chances.risk(records[at + CHANCE]) > this.limit.risk) return;
    }
    records[at + LEFT] = left;
    const key = this.keyOf(node);
    if (key >= this.ceiling)
      return void (this.leastDropped = Math.min(this.leastDropped, Math.floor(key)));
    records[at + MEMO] = memo;
    const rough = Math.min(effort, MOST_ROUGH_EFFORT);
    const state = states.find(place, set, left);
    const { entries } = states;
    for (
      let entry = states.end(state) - ENTRY, first = states.first(state);
      entry >= first;
      entry -= ENTRY
    ) {
      const saved = rough - entries[entry + ENTRY_COST];
      if (saved >= 0 && this.dominates(entries[entry], node)) return;
      if (saved > 0 || !this.dominates(node, entries[entry])) continue;
      this.efforts[entries[entry]] = DOMINATED;
      states.remove(state, entry);
    }
    states.add(state, node, 0, rough);
    this.queue.push(key, this.keep());
  }

  /** Writes the next node, which is overwritten unless `keep` is called. */
  protected write(parent: number, edge: number, set: number, effort: number): number {
    if (this.count === this.efforts.length) {
      const length = Math.ceil(
        this.count * (this.memory.spare > 6 * this.records.byteLength ? 2 : 1.25),
      );
      this.records = this.memory.grow(this.records, length * STRIDE, 1);
      this.efforts = this.memory.grow(this.efforts, length, 1);
    }
    const { records } = this;
    const at = this.count * STRIDE;
    records[at + PLACE] = edge < 0 ? START : this.task.target(edge);
    records[at + SET] = set;
    records[at + CHANCE] = CERTAIN;
    records[at + PARENT] = parent;
    records[at + EDGE] = edge;
    this.efforts[this.count] = effort;
    return this.count;
  }

  protected keep(): number {
    this.task.labels++;
    return this.count++;
  }

  private runSlice(): number {
    for (this.work = 0; this.work < SLICE; this.work += WORK_PER_NODE) {
      const node = this.next();
      if (node === NO_NODE) break;
      if (this.place(node) !== END) this.expand(node);
      else if (allows(this.limit, this.chances.exact(this.records[node * STRIDE + CHANCE])))
        return node;
    }
    return NO_NODE;
  }

  private dominates(a: number, b: number): boolean {
    const { records } = this;
    return (
      this.efforts[a] <= this.efforts[b] &&
      this.isAsGood(this.memo(a), this.memo(b)) &&
      this.chances.isAtLeast(records[a * STRIDE + CHANCE], records[b * STRIDE + CHANCE])
    );
  }
}
