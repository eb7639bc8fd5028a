import { BucketQueue } from "../../stores/bucket-queue.js";
import { Lists } from "../../stores/lists.js";
import type { Memory } from "../../stores/memory.js";
import { raises, variableOf } from "../../task/literal.js";
import { type Mutexes, START, type Task } from "../../task/task.js";
import { SLICE, type Work } from "../../work.js";
import type { LowerBounds } from "../lower-bounds.js";
import { ALWAYS, PairIndex } from "./pair-index.js";

/** The work of looking at an edge or queuing an event, and of settling a pair. */
const READ_WORK = 1 / 40;
const PAIR_WORK = 1 / 160;

/** Each variable has two bits in a row, one for false and the next for true. This sets the false ones. */
const ALL_FALSE = 0x55555555;

/** A table grows with the square of the map, so it is made only up to this size. */
const MOST_TABLE_BYTES = 2 ** 26;

function fits(bytes: number, { memory }: Task): boolean {
  return bytes <= Math.min(MOST_TABLE_BYTES, memory.spare / 4);
}

/** About how much work the costs of pairs take, or Infinity if their table does not fit. */
export function pairCostsWork(task: Task, { rows, columns, liveEdges }: PairIndex): number {
  return fits(8 * rows * columns, task) ? liveEdges * columns * READ_WORK : Infinity;
}

/** Which pairs of a whole task's facts can hold together, if their table fits. A pair that cannot is a mutex. */
export function* findMutexes(task: Task): Work<PairSearch | undefined> {
  const index = new PairIndex(task);
  if (!fits((index.rows * index.columns) / 8, task)) return undefined;
  return yield* new PairSearch(task, index).run(0);
}

/**
 * Computes h² by Dijkstra's algorithm over pairs of facts, 32 columns at a time. An edge is enabled
 * once all pairs of its preconditions are settled. From then on, whatever is settled with all its
 * preconditions, and is not smashed by it, is paired with its effects at the edge's cost more.
 *
 * By induction along a plan, every pair in a reachable state is settled. So no plan takes an edge that is
 * never enabled, or passes through subgoals that hold a mutex.
 *
 * Alone, h² is weak: it charges for only the dearest of the holes along a plan. So the cost after an
 * edge is raised to what a sweep has proven of the edge's effects. Both are lower bounds, so by
 * induction along a plan no pair in a state is settled later than the plan comes to that state.
 */
export class PairSearch implements Mutexes {
  /** A lower bound for each row and column. Infinity stands for `horizon`. */
  readonly costs: Float64Array;
  horizon = NaN;
  /** For each row, a bit for each column that is settled with it. */
  private readonly settled: Int32Array;
  private readonly enabled: Int32Array;
  /** What is needed only until the search ends. */
  private readonly scratch: Memory;
  /** The settled bits that the row's edges have yet to see, and a ring of the words that have any. */
  private readonly fresh: Int32Array;
  private readonly freshWords: Int32Array;
  private freshFirst = 0;
  private freshCount = 0;
  private readonly words: number;
  /** For each row, the edges that have it as a precondition. */
  private readonly readers: Lists;
  /** For each edge, the least cost of any plan that ends with it. */
  private readonly floors: Float64Array;
  private readonly queue: BucketQueue;
  /** Two numbers an event: a word of `settled`, and bits for it. A free one links to the next. */
  private events: Int32Array;
  private eventCount = 1;
  private freeEvent = 0;
  /** The columns that are settled with any place. */
  private readonly reached: Int32Array;
  private work = 0;

  constructor(
    private readonly task: Task,
    readonly index: PairIndex,
    /** Without these, every edge is free. */
    private readonly lowerBounds?: LowerBounds,
    readonly memory = task.memory.part(),
  ) {
    const scratch = (this.scratch = memory.part());
    this.words = (index.columns + 31) >> 5;
    this.costs = memory.floats(lowerBounds ? index.rows * index.columns : 0).fill(Infinity);
    this.settled = memory.ints(index.rows * this.words);
    this.enabled = memory.ints(task.edgeCount);
    this.fresh = scratch.ints(index.rows * this.words);
    this.freshWords = scratch.ints(index.rows * this.words);
    this.reached = scratch.ints(this.words);
    this.readers = new Lists(scratch);
    this.floors = scratch.floats(lowerBounds ? task.edgeCount : 0);
    this.queue = new BucketQueue(scratch);
    this.events = scratch.ints(64);
    for (let edge = 0; edge < task.edgeCount; edge++) if (!task.isPruned(edge)) this.register(edge);
  }

  /** Settles every pair that costs at most `most`. */
  *run(most: number): Work<this> {
    const { index, words } = this;
    this.horizon = 0;
    for (let word = 0; word < words; word++) {
      const isPart = 32 * (word + 1) > index.columns;
      const bits = isPart ? ALL_FALSE & ((1 << index.columns) - 1) : ALL_FALSE;
      this.settle(index.rowOf(START) * words + word, bits, true);
      for (let row = 0; row < index.columns; row += 2) this.settle(row * words + word, bits, false);
    }
    while (this.runSlice(most)) yield SLICE;
    this.scratch.free();
    return this;
  }

  isEnabled(edge: number): boolean {
    return this.enabled[edge] === 1;
  }

  allowsAt(place: number, literal: number): boolean {
    return this.has(this.index.rowOf(place), this.index.columnOf(literal));
  }

  allowsWith(literal: number, others: Int32Array, first: number, end: number): boolean {
    const row = this.index.columnOf(literal);
    for (let at = first; at < end; at++)
      if (!this.has(row, this.index.columnOf(others[at]))) return false;
    return true;
  }

  private register(edge: number): void {
    const { task, index, lowerBounds } = this;
    this.readers.add(index.rowOf(task.source(edge)), edge);
    let floor = lowerBounds?.at(task.target(edge)) ?? 0;
    for (let at = task.firstLiteral(edge); at < task.firstLiteral(edge + 1); at++) {
      const literal = task.literals[at];
      if (index.columnOf(literal) !== ALWAYS) this.readers.add(index.columnOf(literal), edge);
      if (lowerBounds && raises(literal))
        floor = Math.max(
          floor,
          lowerBounds.at(variableOf(literal)) + lowerBounds.costFunction.smash,
        );
    }
    if (lowerBounds) this.floors[edge] = floor;
  }

  private runSlice(most: number): boolean {
    const { queue, freshWords } = this;
    for (this.work -= SLICE; this.work < 0;) {
      if (this.freshCount > 0) {
        const at = freshWords[this.freshFirst];
        this.freshFirst = (this.freshFirst + 1) % freshWords.length;
        this.freshCount--;
        this.propagate(at);
        continue;
      }
      const now = (this.horizon = queue.leastKey());
      if (now > most || now === Infinity) return false;
      while (queue.leastKey() === now) {
        const event = queue.pop();
        this.take(this.events[2 * event], this.events[2 * event + 1]);
        this.events[2 * event] = this.freeEvent;
        this.freeEvent = event;
      }
    }
    return true;
  }

  private take(at: number, offered: number): void {
    const { words, reached } = this;
    let bits = offered & ~this.settled[at];
    if (bits === 0) return;
    this.settle(at, bits, true);
    const row = (at / words) | 0;
    const word = at - row * words;
    if (row >= this.index.columns) {
      reached[word] |= bits;
      return;
    }
    // The mirror image of each pair. No edge can use it before this row is settled with a place.
    const isRead = (reached[row >> 5] & (1 << row)) !== 0;
    for (; bits !== 0; bits &= bits - 1) {
      const column = 32 * word + 31 - Math.clz32(bits & -bits);
      this.settle(column * words + (row >> 5), 1 << row, isRead);
    }
  }

  /** Settles some columns of one word now. `isRead` says whether the row's edges must see them. */
  private settle(at: number, bits: number, isRead: boolean): void {
    const { index, words, fresh } = this;
    this.settled[at] |= bits;
    if (isRead) {
      if (fresh[at] === 0)
        this.freshWords[(this.freshFirst + this.freshCount++) % fresh.length] = at;
      fresh[at] |= bits;
    }
    this.work += PAIR_WORK;
    if (!this.lowerBounds) return;
    const row = (at / words) | 0;
    const last = row * index.columns + 32 * (at - row * words) + 31;
    for (let rest = bits; rest !== 0; rest &= rest - 1) {
      this.costs[last - Math.clz32(rest & -rest)] = this.horizon;
      this.work += PAIR_WORK;
    }
  }

  /** Shows a word's fresh bits to the edges of its row. */
  private propagate(at: number): void {
    const { readers, words, enabled } = this;
    const bits = this.fresh[at];
    this.fresh[at] = 0;
    const row = (at / words) | 0;
    for (let link = readers.first(row); link !== 0; link = readers.next(link)) {
      const edge = readers.value(link);
      this.work += READ_WORK;
      if (enabled[edge] === 1) {
        this.apply(edge, at - row * words, bits);
      } else if (this.canEnable(edge)) {
        enabled[edge] = 1;
        for (let word = 0; word < words; word++) this.apply(edge, word, -1);
      }
    }
  }

  private canEnable(edge: number): boolean {
    const { task, index } = this;
    const source = index.rowOf(task.source(edge));
    if (!this.has(source, ALWAYS)) return false;
    const first = task.firstLiteral(edge);
    for (let at = first; at < task.firstLiteral(edge + 1); at++) {
      const column = index.columnOf(task.literals[at]);
      if (!this.has(source, column)) return false;
      for (let other = first; other < at; other++)
        if (!this.has(index.columnOf(task.literals[other]), column)) return false;
    }
    return true;
  }

  private has(row: number, column: number): boolean {
    return (this.settled[row * this.words + (column >> 5)] & (1 << column)) !== 0;
  }

  /** Carries some columns of one word through an enabled edge. */
  private apply(edge: number, word: number, candidates: number): void {
    const { task, index, settled, words } = this;
    const { literals } = task;
    const first = task.firstLiteral(edge);
    const end = task.firstLiteral(edge + 1);
    let bits = candidates & settled[index.rowOf(task.source(edge)) * words + word];
    let smashed = 0;
    for (let at = first; at < end && bits !== 0; at++) {
      const column = index.columnOf(literals[at]);
      bits &= settled[column * words + word];
      if (raises(literals[at]) && column >> 5 === word) smashed |= 1 << column;
    }
    if (bits === 0) return;
    bits = (bits & ~smashed) | ((bits & smashed) << 1);
    const cost = this.lowerBounds?.costFunction.costs[task.action(edge)];
    const total = cost === undefined ? 0 : Math.max(this.horizon + cost, this.floors[edge]);
    this.schedule(total, index.rowOf(task.target(edge)) * words + word, bits);
    for (let at = first; at < end; at++) {
      if (raises(literals[at]))
        this.schedule(total, (index.columnOf(literals[at]) + 1) * words + word, bits);
    }
  }

  private schedule(cost: number, at: number, bits: number): void {
    if ((bits & ~this.settled[at]) === 0) return;
    if (cost === this.horizon) return this.take(at, bits);
    let event = this.freeEvent;
    if (event !== 0) this.freeEvent = this.events[2 * event];
    else event = this.eventCount++;
    if (2 * event === this.events.length) this.events = this.scratch.grow(this.events);
    this.events[2 * event] = at;
    this.events[2 * event + 1] = bits;
    this.queue.push(cost, event);
    this.work += READ_WORK;
  }
}
