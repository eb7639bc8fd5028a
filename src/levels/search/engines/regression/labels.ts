import type { Memory } from "../../stores/memory.js";
import type { Mutexes, Task } from "../../task/task.js";
import {
  variableOf,
  literalOf,
  needsTrue,
  TRUE,
  preconditionOf,
  raises,
} from "../../task/literal.js";
import type { Chances } from "../../states/chances.js";
import { ENTRY, ENTRY_MASK, type States } from "../../states/states.js";
import type { Abstraction } from "./abstraction.js";

/** The empty plan, with no subgoals, from which every regression starts. */
export const NO_LABEL = 0;

const REGRESS_WORK = 1 / 4;
const SCAN_WORK = 1 / (512 * ENTRY);
const COMPARE_WORK = 1 / 64;

/** Stands for the end of a list of literals in a merge. */
const PAST_ALL_CELLS = 0x7fffffff;

const PLACE = 0;
const PARENT = 1;
const EDGE = 2;
const FIRST = 3;
/** A Bloom filter of the subgoals, which rules out most dominance tests in one step. */
const MASK = 4;
const TAG = 5;
const HOLES = 6;
const STRIDE = 7;

/**
 * The labels of a regression search, which builds plans from their end. A label is the tail of a
 * plan: the place where it starts, its cost, and its subgoals, which are the cells that must be
 * open or whole at that point for the tail to be legal.
 */
export class Labels {
  /** The id of the next label, which `regress` writes and `keep` makes permanent. */
  count = 1;
  /** About how many microseconds regressing and comparing have taken. */
  work = 0;
  /** Literals, in rising order within a label. */
  subgoals: Int32Array;
  private records: Int32Array;
  private costs: Float64Array;

  constructor(
    private readonly task: Task,
    private readonly memory: Memory,
  ) {
    this.subgoals = memory.ints(256);
    this.records = memory.ints(64 * STRIDE);
    this.costs = memory.floats(64);
  }

  place(label: number): number {
    return this.records[label * STRIDE + PLACE];
  }
  cost(label: number): number {
    return this.costs[label];
  }
  /** A label's subgoals end where those of the next label begin. */
  firstSubgoal(label: number): number {
    return this.records[label * STRIDE + FIRST];
  }
  /** How many cells it needs open. */
  holes(label: number): number {
    return this.records[label * STRIDE + HOLES];
  }
  /** A number that the search keeps with the label. */
  tag(label: number): number {
    return this.records[label * STRIDE + TAG];
  }

  /**
   * Regresses `parent` through `edge`: the new label takes the edge and then goes on as the parent.
   * Its subgoals are the edge's preconditions and those of the parent's that the edge does not
   * achieve.
   *
   * Returns NO_LABEL if the edge contradicts a subgoal, or stays in place without achieving one.
   * The label is overwritten by the next call unless `keep` is called.
   */
  regress(
    parent: number,
    edge: number,
    cost: number,
    tag: number,
    abstraction: Abstraction,
  ): number {
    const { task } = this;
    const label = this.count;
    this.work += REGRESS_WORK;
    let old = this.firstSubgoal(parent);
    const oldEnd = this.firstSubgoal(parent + 1);
    let fresh = task.firstLiteral(edge);
    const freshEnd = task.firstLiteral(edge + 1);
    let end = this.firstSubgoal(label);
    this.reserve(end + oldEnd - old + freshEnd - fresh);
    const { subgoals, records } = this;
    const { literals, mutexes } = task;
    const place = task.source(edge);
    let useful = parent === NO_LABEL || place !== task.target(edge);
    let mask = 0;
    let holes = 0;
    while (old < oldEnd || fresh < freshEnd) {
      const later = old < oldEnd ? subgoals[old] : PAST_ALL_CELLS;
      const now = fresh < freshEnd ? literals[fresh] : PAST_ALL_CELLS;
      let subgoal: number;
      if (variableOf(later) < variableOf(now)) {
        old++;
        if (!abstraction.keeps(later, place)) continue;
        subgoal = later;
      } else {
        fresh++;
        if (variableOf(later) === variableOf(now)) {
          old++;
          if (raises(now) ? !needsTrue(later) : later !== now) return NO_LABEL;
          useful ||= raises(now);
        }
        subgoal = preconditionOf(now);
      }
      if (mutexes) {
        if (!mutexes.allowsAt(place, subgoal)) return NO_LABEL;
        // A cell that cannot be open here is whole in any case.
        if (!needsTrue(subgoal) && !mutexes.allowsAt(place, literalOf(variableOf(subgoal), TRUE)))
          continue;
      }
      subgoals[end++] = subgoal;
      if (needsTrue(subgoal)) holes++;
      mask |= 1 << (Math.imul(subgoal, 0x9e3779b1) >>> 27);
    }
    if (!useful || (mutexes && parent !== NO_LABEL && this.holdsMutex(mutexes, edge, end)))
      return NO_LABEL;
    const at = label * STRIDE;
    records[at + PLACE] = place;
    records[at + PARENT] = parent;
    records[at + EDGE] = edge;
    records[at + MASK] = mask;
    records[at + TAG] = tag;
    records[at + HOLES] = holes;
    records[at + STRIDE + FIRST] = end;
    this.costs[label] = cost;
    return label;
  }

  keep(): void {
    this.count++;
    this.task.labels++;
  }

  /**
   * Adds a label to those of a state, unless one of them dominates it. Returns whether it was added.
   * With `chances`, a label's tag is the id of its chance, which must be no less either.
   */
  close(label: number, closed: States, state: number, chances?: Chances): boolean {
    const { entries } = closed;
    const mask = this.records[label * STRIDE + MASK];
    const first = closed.first(state);
    this.work += (closed.end(state) - first) * SCAN_WORK;
    for (let at = closed.end(state) - ENTRY; at >= first; at -= ENTRY) {
      if ((entries[at + ENTRY_MASK] & ~mask) !== 0 || !this.dominates(entries[at], label)) continue;
      if (!chances || chances.isAtLeast(this.tag(entries[at]), this.tag(label))) return false;
    }
    closed.add(state, label, mask, 0);
    return true;
  }

  /**
   * Whether `a` costs no more than `b` and its subgoals are a subset of `b`'s. If both are at one
   * place, any head that completes `b` then completes `a` as cheaply, so `b` can be dropped.
   */
  private dominates(a: number, b: number): boolean {
    const { subgoals } = this;
    this.work += COMPARE_WORK;
    if (this.costs[a] > this.costs[b]) return false;
    let at = this.firstSubgoal(b);
    const end = this.firstSubgoal(b + 1);
    for (let own = this.firstSubgoal(a); own < this.firstSubgoal(a + 1); own++) {
      while (at < end && subgoals[at] < subgoals[own]) at++;
      if (at === end || subgoals[at] !== subgoals[own]) return false;
    }
    return true;
  }

  /** The label's edges, in the order that they are taken. */
  edges(label: number): number[] {
    const edges: number[] = [];
    for (let at = label; at !== NO_LABEL; at = this.records[at * STRIDE + PARENT]) {
      edges.push(this.records[at * STRIDE + EDGE]);
    }
    return edges;
  }

  /** Whether a subgoal of the label being written is a mutex with a precondition of its edge. */
  private holdsMutex(mutexes: Mutexes, edge: number, end: number): boolean {
    const { task, subgoals } = this;
    const first = this.firstSubgoal(this.count);
    for (let at = task.firstLiteral(edge); at < task.firstLiteral(edge + 1); at++) {
      if (!mutexes.allowsWith(task.literals[at], subgoals, first, end)) return true;
    }
    return false;
  }

  private reserve(subgoals: number): void {
    const { memory } = this;
    if (subgoals > this.subgoals.length) this.subgoals = memory.grow(this.subgoals, subgoals);
    if (this.count + 2 > this.costs.length) {
      this.records = memory.grow(this.records);
      this.costs = memory.grow(this.costs);
    }
  }
}
