import type { Task } from "../task.js";
import { type Graph, type Pairs, START } from "../graph/graph.js";
import { cellOf, needsOpen, smashes } from "../graph/literal.js";
import { ALL_WHOLE } from "./table.js";

/** About how many words of a row are read or written in a microsecond. */
const WORDS_PER_UNIT = 200;
const WORDS_PER_SLICE = 100_000;

/**
 * Which pairs of facts can hold together, by the h² heuristic: a place with a cell that is whole or
 * open, or two such cells. A pair that cannot is a mutex.
 *
 * The start's pairs can. An edge can be taken if all pairs of its preconditions can hold, and then its
 * effects can hold with each other, and with whatever it leaves alone that can hold with all its
 * preconditions. By induction along a plan, every pair in a reachable state is found. So no plan takes
 * an edge, or passes through a set of subgoals, that holds a mutex.
 */
export class Mutexes implements Pairs {
  /** 1 for each edge that can be taken. */
  readonly live: Int32Array;
  /** For each cell's fact, its first bit in a row: one bit for whole, and the next for open. */
  private readonly bits: Int32Array;
  /** For each fact, its first row: one row for a place, and two for a cell. */
  private readonly firstRows: Int32Array;
  private readonly cells: number[] = [];
  private readonly words: number;
  private readonly rows: Int32Array;

  /** The bytes that the table for a whole graph takes. */
  static sizeOf(graph: Graph): number {
    let cells = 0;
    for (let fact = START; fact < graph.factCount; fact++) if (graph.isCell(fact)) cells++;
    return ((graph.factCount + cells) * cells) / 4;
  }

  /** `candidates` has a 1 for every edge of the graph that a plan might take. */
  static *of(graph: Graph, candidates: Int32Array): Task<Mutexes> {
    const mutexes = new Mutexes(graph);
    yield* mutexes.saturate(candidates);
    return mutexes;
  }

  private constructor(private readonly graph: Graph) {
    const { memory, factCount } = graph;
    this.live = memory.ints(graph.edgeCount);
    this.bits = memory.ints(factCount);
    this.firstRows = memory.ints(factCount);
    for (let fact = 0; fact < factCount; fact++) {
      this.firstRows[fact] = fact + this.cells.length;
      if (fact >= START && graph.isCell(fact)) this.bits[fact] = 2 * (this.cells.push(fact) - 1);
    }
    this.words = (2 * this.cells.length + 31) >> 5;
    this.rows = memory.ints((factCount + this.cells.length) * this.words);
  }

  /** Whether a literal's precondition can hold at a place. */
  allowsAt(place: number, literal: number): boolean {
    return this.has(this.firstRows[place], this.bitOf(literal));
  }

  /** Whether a literal's precondition can hold together with each of a range of others. */
  allowsWith(literal: number, others: Int32Array, first: number, end: number): boolean {
    const row = this.rowOf(literal);
    for (let at = first; at < end; at++) if (!this.has(row, this.bitOf(others[at]))) return false;
    return true;
  }

  private bitOf(literal: number): number {
    return this.bits[cellOf(literal)] + (needsOpen(literal) ? 1 : 0);
  }
  private rowOf(literal: number): number {
    return this.firstRows[cellOf(literal)] + (needsOpen(literal) ? 1 : 0);
  }
  private has(row: number, bit: number): boolean {
    return (this.rows[row * this.words + (bit >> 5)] & (1 << bit)) !== 0;
  }

  /** Applies the edges until nothing changes. An edge is looked at again only if a row that it reads has grown. */
  private *saturate(candidates: Int32Array): Task {
    const { graph, rows, words, firstRows } = this;
    const { memory, edgeCount } = graph;
    const grownAt = memory.ints(firstRows.length + this.cells.length);
    const seenAt = memory.ints(edgeCount);
    const shared = memory.ints(words);
    for (const fact of [START, ...this.cells])
      rows.fill(ALL_WHOLE, firstRows[fact] * words, (firstRows[fact] + 1) * words);
    let clock = (grownAt[firstRows[START]] = 1);
    let work = 0;
    for (let before = 0; before < clock;) {
      before = clock;
      for (let edge = 0; edge < edgeCount; edge++) {
        if (candidates[edge] === 1 && this.lastGrowth(edge, grownAt) > seenAt[edge]) {
          seenAt[edge] = clock;
          work += 4 * words;
          if (this.apply(edge, shared, grownAt, clock + 1)) clock++;
        }
        if ((work += 4) < WORDS_PER_SLICE) continue;
        yield work / WORDS_PER_UNIT;
        work = 0;
      }
    }
    memory.release(grownAt, seenAt, shared);
  }

  /** When a row that an edge reads last grew; 0 if its source has not been reached. */
  private lastGrowth(edge: number, grownAt: Int32Array): number {
    const { graph } = this;
    let last = grownAt[this.firstRows[graph.source(edge)]];
    for (let at = graph.firstLiteral(edge); last > 0 && at < graph.firstLiteral(edge + 1); at++) {
      last = Math.max(last, grownAt[this.rowOf(graph.literals[at])]);
    }
    return last;
  }

  /** Adds the pairs that hold after an edge, and returns whether any is new. `shared` is scratch space. */
  private apply(edge: number, shared: Int32Array, grownAt: Int32Array, now: number): boolean {
    const { graph, rows, words, firstRows } = this;
    const { literals } = graph;
    const first = graph.firstLiteral(edge);
    const end = graph.firstLiteral(edge + 1);
    const source = firstRows[graph.source(edge)] * words;
    for (let word = 0; word < words; word++) shared[word] = rows[source + word];
    for (let at = first; at < end; at++) {
      const row = this.rowOf(literals[at]) * words;
      for (let word = 0; word < words; word++) shared[word] &= rows[row + word];
    }
    for (let at = first; at < end; at++) {
      const bit = this.bitOf(literals[at]);
      if ((shared[bit >> 5] & (1 << bit)) === 0) return false;
    }
    this.live[edge] = 1;
    for (let at = first; at < end; at++) {
      if (!smashes(literals[at])) continue;
      const whole = this.bitOf(literals[at]);
      shared[whole >> 5] = (shared[whole >> 5] & ~(1 << whole)) | (2 << whole);
    }
    const target = firstRows[graph.target(edge)];
    let isNew = grownAt[target] === 0;
    for (let word = 0; word < words; word++) {
      if ((shared[word] & ~rows[target * words + word]) !== 0) isNew = true;
      rows[target * words + word] |= shared[word];
    }
    if (isNew) grownAt[target] = now;
    for (let at = first; at < end; at++) {
      if (smashes(literals[at]) && this.pairOpen(cellOf(literals[at]), shared, grownAt, now))
        isNew = true;
    }
    return isNew;
  }

  /** Records, in both rows of each pair, that a cell can be open with each of `shared`. */
  private pairOpen(cell: number, shared: Int32Array, grownAt: Int32Array, now: number): boolean {
    const { rows, words, firstRows, cells } = this;
    const own = firstRows[cell] + 1;
    const bit = this.bits[cell] + 1;
    for (let word = 0; word < words; word++) {
      for (let fresh = shared[word] & ~rows[own * words + word]; fresh !== 0; fresh &= fresh - 1) {
        const other = 32 * word + 31 - Math.clz32(fresh & -fresh);
        if (other >= 2 * cells.length) break;
        const row = firstRows[cells[other >> 1]] + (other & 1);
        rows[own * words + word] |= 1 << other;
        rows[row * words + (bit >> 5)] |= 1 << bit;
        grownAt[own] = grownAt[row] = now;
      }
    }
    return grownAt[own] === now;
  }
}
