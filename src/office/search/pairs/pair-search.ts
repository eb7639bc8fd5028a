import type { LowerBounds } from "../bounds/lower-bounds.js";
import { type Graph, START } from "../graph/graph.js";
import { cellOf, smashes } from "../graph/literal.js";
import { BucketQueue } from "../stores/bucket-queue.js";
import { Lists } from "../stores/lists.js";
import { SLICE, type Task } from "../task.js";
import { ALWAYS, type PairIndex } from "./pair-index.js";
import { ALL_WHOLE, tableFits } from "./table.js";

/** The work of looking at an edge or queuing an event, and of settling a pair. */
const READ_WORK = 1 / 40;
const PAIR_WORK = 1 / 160;

export interface PairCosts {
  readonly index: PairIndex;
  /** A lower bound for each row and column. Infinity stands for `horizon`. */
  readonly costs: Float64Array;
  readonly horizon: number;
}

/** About how much work `pairCosts` takes, or Infinity if its table does not fit. */
export function pairCostsWork(graph: Graph, { rows, columns, liveEdges }: PairIndex): number {
  const fits = tableFits(8 * rows * columns, graph.memory);
  return fits ? liveEdges * columns * READ_WORK : Infinity;
}

/** Lower bounds on the cost of each pair of facts, as far as `most`. */
export function pairCosts(
  graph: Graph,
  index: PairIndex,
  lowerBounds: LowerBounds,
  most: number,
): Task<PairCosts> {
  return new PairSearch(graph, index, lowerBounds).run(most);
}

/**
 * Computes h² by Dijkstra's algorithm over pairs of facts, 32 columns at a time. An edge is enabled
 * once all pairs of its preconditions are settled. From then on, whatever is settled with all its
 * preconditions, and is not smashed by it, is paired with its effects at the edge's cost more.
 *
 * Alone, h² is weak: it charges for only the dearest of the holes along a plan. So the cost after an
 * edge is raised to what a sweep has proven of the edge's effects. Both are lower bounds, so by
 * induction along a plan no pair in a state is settled later than the plan comes to that state.
 */
class PairSearch {
  private readonly costs: Float64Array;
  /** For each row, a bit for each column that is settled with it. */
  private readonly settled: Int32Array;
  /** The settled bits that the row's edges have yet to see, and a stack of the words that have any. */
  private readonly fresh: Int32Array;
  private readonly freshWords: Int32Array;
  private freshCount = 0;
  private readonly words: number;
  /** For each row, the edges that have it as a precondition. */
  private readonly readers: Lists;
  private readonly isEnabled: Int32Array;
  /** For each edge, the least cost of any plan that ends with it. */
  private readonly floors: Float64Array;
  private readonly queue: BucketQueue;
  /** Two numbers an event: a word of `settled`, and bits for it. A free one links to the next. */
  private events: Int32Array;
  private eventCount = 1;
  private freeEvent = 0;
  /** The columns that are settled with any place. */
  private readonly reached: Int32Array;
  private now = NaN;
  private work = 0;

  constructor(
    private readonly graph: Graph,
    private readonly index: PairIndex,
    private readonly lowerBounds: LowerBounds,
  ) {
    const { memory, edgeCount, literals } = graph;
    this.words = (index.columns + 31) >> 5;
    this.costs = memory.floats(index.rows * index.columns).fill(Infinity);
    this.settled = memory.ints(index.rows * this.words);
    this.fresh = memory.ints(index.rows * this.words);
    this.freshWords = memory.ints(index.rows * this.words);
    this.reached = memory.ints(this.words);
    this.readers = new Lists(memory);
    this.isEnabled = memory.ints(edgeCount);
    this.floors = memory.floats(edgeCount);
    this.queue = new BucketQueue(memory);
    this.events = memory.ints(64);
    for (let edge = 0; edge < edgeCount; edge++) {
      if (graph.isPruned(edge)) continue;
      this.readers.add(index.rowOf(graph.source(edge)), edge);
      let floor = lowerBounds.at(graph.target(edge));
      for (let at = graph.firstLiteral(edge); at < graph.firstLiteral(edge + 1); at++) {
        const column = index.columnOf(literals[at]);
        if (column !== ALWAYS) this.readers.add(column, edge);
        if (!smashes(literals[at])) continue;
        const smashed = lowerBounds.at(cellOf(literals[at])) + lowerBounds.costFunction.smash;
        floor = Math.max(floor, smashed);
      }
      this.floors[edge] = floor;
    }
  }

  *run(most: number): Task<PairCosts> {
    const { index, words, queue } = this;
    this.now = 0;
    for (let word = 0; word < words; word++) {
      const whole =
        32 * (word + 1) > index.columns ? ALL_WHOLE & ((1 << index.columns) - 1) : ALL_WHOLE;
      this.settle(index.rowOf(START) * words + word, whole, true);
      for (let row = 0; row < index.columns; row += 2)
        this.settle(row * words + word, whole, false);
    }
    while (this.runSlice(most)) yield SLICE;
    const horizon = queue.leastKey();
    queue.release();
    this.readers.release();
    const { settled, fresh, freshWords, reached, isEnabled, floors, events } = this;
    this.graph.memory.release(settled, fresh, freshWords, reached, isEnabled, floors, events);
    return { index, costs: this.costs, horizon };
  }

  private runSlice(most: number): boolean {
    const { queue } = this;
    for (this.work -= SLICE; this.work < 0;) {
      while (this.freshCount > 0) this.propagate(this.freshWords[--this.freshCount]);
      const now = (this.now = queue.leastKey());
      if (now > most || now === Infinity) return false;
      while (queue.leastKey() === now) this.take(queue.pop());
    }
    return true;
  }

  private take(event: number): void {
    const { events, words, reached } = this;
    const at = events[2 * event];
    let bits = events[2 * event + 1] & ~this.settled[at];
    events[2 * event] = this.freeEvent;
    this.freeEvent = event;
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
      if (fresh[at] === 0) this.freshWords[this.freshCount++] = at;
      fresh[at] |= bits;
    }
    const row = (at / words) | 0;
    const last = row * index.columns + 32 * (at - row * words) + 31;
    for (let rest = bits; rest !== 0; rest &= rest - 1) {
      this.costs[last - Math.clz32(rest & -rest)] = this.now;
      this.work += PAIR_WORK;
    }
  }

  /** Shows a word's fresh bits to the edges of its row. */
  private propagate(at: number): void {
    const { readers, words, isEnabled } = this;
    const bits = this.fresh[at];
    this.fresh[at] = 0;
    const row = (at / words) | 0;
    for (let link = readers.first(row); link !== 0; link = readers.next(link)) {
      const edge = readers.value(link);
      this.work += READ_WORK;
      if (isEnabled[edge] === 1) {
        this.apply(edge, at - row * words, bits);
      } else if (this.canEnable(edge)) {
        isEnabled[edge] = 1;
        for (let word = 0; word < words; word++) this.apply(edge, word, -1);
      }
    }
  }

  private canEnable(edge: number): boolean {
    const { graph, index } = this;
    const source = index.rowOf(graph.source(edge));
    if (!this.has(source, ALWAYS)) return false;
    const first = graph.firstLiteral(edge);
    for (let at = first; at < graph.firstLiteral(edge + 1); at++) {
      const column = index.columnOf(graph.literals[at]);
      if (!this.has(source, column)) return false;
      for (let other = first; other < at; other++)
        if (!this.has(index.columnOf(graph.literals[other]), column)) return false;
    }
    return true;
  }

  private has(row: number, column: number): boolean {
    return (this.settled[row * this.words + (column >> 5)] & (1 << column)) !== 0;
  }

  /** Carries some columns of one word through an enabled edge. */
  private apply(edge: number, word: number, candidates: number): void {
    const { graph, index, settled, words } = this;
    const { literals } = graph;
    const first = graph.firstLiteral(edge);
    const end = graph.firstLiteral(edge + 1);
    let bits = candidates & settled[index.rowOf(graph.source(edge)) * words + word];
    let smashed = 0;
    for (let at = first; at < end && bits !== 0; at++) {
      const column = index.columnOf(literals[at]);
      bits &= settled[column * words + word];
      if (smashes(literals[at]) && column >> 5 === word) smashed |= 1 << column;
    }
    if (bits === 0) return;
    bits = (bits & ~smashed) | ((bits & smashed) << 1);
    const cost = this.now + this.lowerBounds.costFunction.costs[graph.action(edge)];
    const total = cost > this.floors[edge] ? cost : this.floors[edge];
    this.schedule(total, index.rowOf(graph.target(edge)) * words + word, bits);
    for (let at = first; at < end; at++) {
      if (smashes(literals[at]))
        this.schedule(total, (index.columnOf(literals[at]) + 1) * words + word, bits);
    }
  }

  private schedule(cost: number, at: number, bits: number): void {
    if ((bits & ~this.settled[at]) === 0) return;
    let event = this.freeEvent;
    if (event !== 0) this.freeEvent = this.events[2 * event];
    else event = this.eventCount++;
    if (2 * event === this.events.length) this.events = this.graph.memory.grow(this.events);
    this.events[2 * event] = at;
    this.events[2 * event + 1] = bits;
    this.queue.push(cost, event);
    this.work += READ_WORK;
  }
}
