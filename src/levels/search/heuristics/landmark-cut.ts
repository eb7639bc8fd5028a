import { type Task, END } from "../task/task.js";
import { Heap } from "../stores/heap.js";
import type { Memory } from "../stores/memory.js";
import {
  type EdgeIndex,
  edgesAt,
  indexEdges,
  needing,
  needingFalse,
  setting,
} from "../task/edge-index.js";
import { needsTrue, sets, variableOf } from "../task/literal.js";

/** More unmet preconditions than any operator has. */
const DISABLED = 2 ** 30;
const NO_SUPPORTER = -1;
const BYTES_PER_LANDMARK = 160;
const OPERATORS_PER_UNIT = 140;

/** Its cost is that of its cheapest operator. States share their landmarks. */
export interface Landmark {
  readonly operators: Int32Array;
  readonly cost: number;
}

/**
 * The LM-cut heuristic on effort, computed incrementally. A landmark is a set of operators of which
 * every relaxed plan takes one. Each round runs h^max, takes the operators that cross into the facts
 * from which the end is free, and moves the cost of the cheapest from all of them to the estimate.
 * No operator pays more than it costs, so the estimate is admissible.
 *
 * A landmark of a state is also one of its successor, unless it holds the operator between them. So a
 * state starts with its parent's other landmarks, and seldom needs more than two rounds.
 */
export class LandmarkCut {
  work = 0;
  private readonly index: EdgeIndex;
  /** By edge: its effort and its number of preconditions, and what is left of each. */
  private readonly efforts: Int32Array;
  private readonly sizes: Int32Array;
  private readonly costs: Int32Array;
  private readonly unmet: Int32Array;
  /** For each edge, its dearest precondition. */
  private readonly supporters: Int32Array;
  /** For each fact, h^max. */
  private readonly levels: Float64Array;
  private readonly heap: Heap;
  /** The facts that are queued at the level in hand, which need no heap. */
  private readonly ties: number[] = [];
  private readonly workPerRound: number = 0;

  constructor(
    private readonly task: Task,
    private readonly memory: Memory,
  ) {
    this.index = indexEdges(task, memory);
    this.efforts = memory.ints(task.edgeCount);
    this.sizes = memory.ints(task.edgeCount);
    this.costs = memory.ints(task.edgeCount);
    this.unmet = memory.ints(task.edgeCount);
    this.supporters = memory.ints(task.edgeCount);
    this.levels = memory.floats(task.factCount);
    this.heap = new Heap(memory);
    for (let edge = 0; edge < task.edgeCount; edge++) {
      if (task.isPruned(edge)) continue;
      this.efforts[edge] = task.effort(edge);
      this.sizes[edge] = 1 + task.literalsOf(edge).filter(needsTrue).length;
      this.workPerRound += 1 / OPERATORS_PER_UNIT;
    }
  }

  /**
   * Estimates a state that an edge leads to. `known` holds the landmarks of the state before the edge,
   * and the result those of this one. Undefined proves a dead end.
   */
  evaluate(
    place: number,
    smashed: readonly number[],
    known: readonly Landmark[],
    edge: number,
  ): Landmark[] | undefined {
    const { costs, unmet, levels } = this;
    const found = known.filter(({ operators }) => !operators.includes(edge));
    const charge = ({ operators, cost }: Landmark): void => {
      for (const operator of operators) costs[operator] -= cost;
    };
    costs.set(this.efforts);
    found.forEach(charge);
    unmet.set(this.sizes);
    this.supporters.fill(NO_SUPPORTER);
    levels.fill(Infinity);
    this.heap.size = 0;
    for (const fact of [place, ...smashed]) {
      levels[fact] = 0;
      this.ties.push(fact);
      for (const operator of edgesAt(this.index, needingFalse(fact))) unmet[operator] = DISABLED;
    }
    this.explore(true);
    if (levels[END] === Infinity) return undefined;
    while (levels[END] > 0) {
      const cut = this.cut();
      const cost = cut.reduce((least, operator) => Math.min(least, costs[operator]), Infinity);
      const landmark = { operators: this.memory.ints(cut.length), cost };
      landmark.operators.set(cut);
      this.memory.charge(BYTES_PER_LANDMARK);
      found.push(landmark);
      charge(landmark);
      for (const operator of cut) this.apply(operator, -1);
      this.explore(false);
    }
    return found;
  }

  /** Dijkstra's algorithm for h^max: from nothing at first, and later from the facts that have fallen. */
  private explore(isFirst: boolean): void {
    const { heap, ties, levels, unmet, supporters } = this;
    const { firsts, edges } = this.index;
    this.work += this.workPerRound;
    for (let level = 0; ties.length > 0 || (heap.size > 0 && levels[END] > 0);) {
      if (ties.length === 0) level = heap.leastKey();
      const fact = ties.pop() ?? heap.pop();
      if (levels[fact] < level) continue;
      for (let at = firsts[needing(fact)]; at < firsts[needing(fact) + 1]; at++) {
        const operator = edges[at];
        if (isFirst ? --unmet[operator] === 0 : supporters[operator] === fact)
          this.apply(operator, level);
      }
    }
  }

  /** Chooses an operator's supporter, and relaxes its effects. */
  private apply(operator: number, level: number): void {
    const { task, levels } = this;
    const { literals } = task;
    const first = task.firstLiteral(operator);
    const end = task.firstLiteral(operator + 1);
    let supporter = task.source(operator);
    for (let at = first; at < end; at++) {
      const variable = variableOf(literals[at]);
      if (needsTrue(literals[at]) && levels[variable] > levels[supporter]) supporter = variable;
    }
    this.supporters[operator] = supporter;
    const after = levels[supporter] + this.costs[operator];
    this.lower(task.target(operator), after, level);
    for (let at = first; at < end; at++)
      if (sets(literals[at])) this.lower(variableOf(literals[at]), after, level);
  }

  private lower(fact: number, after: number, level: number): void {
    if (after >= this.levels[fact]) return;
    this.levels[fact] = after;
    if (after === level) this.ties.push(fact);
    else this.heap.push(after, fact);
  }

  /** The operators that lead into the goal zone: the facts from which supporters reach the end for nothing. */
  private cut(): number[] {
    const { supporters, costs } = this;
    const { firsts, edges } = this.index;
    const zone = new Set([END]);
    const entering = new Set<number>();
    for (const fact of zone) {
      for (let at = firsts[setting(fact)]; at < firsts[setting(fact) + 1]; at++) {
        const operator = edges[at];
        if (supporters[operator] === NO_SUPPORTER) continue;
        if (costs[operator] === 0) zone.add(supporters[operator]);
        else entering.add(operator);
      }
    }
    return [...entering].filter((operator) => !zone.has(supporters[operator]));
  }
}
