import { type Graph, OUTSIDE } from "../graph/graph.js";
import { Heap } from "../stores/heap.js";
import type { Memory } from "../stores/memory.js";
import type { Landmarks } from "./landmarks.js";
import { type RelaxedTask, relaxedTaskOf } from "./relaxed-task.js";

/** More unmet preconditions than any operator has. */
const DISABLED = 2 ** 30;
const NO_SUPPORTER = -1;
const OPERATORS_PER_UNIT = 140;

/**
 * The LM-cut heuristic on effort, computed incrementally. A landmark is a set of operators of which
 * every relaxed plan takes one. Each round runs h^max, takes the operators that cross into the facts
 * from which the outside is free, and moves the cost of the cheapest from all of them to the estimate.
 * No operator pays more than it costs, so the estimate is admissible.
 *
 * A landmark of a state is also one of its successor, unless it holds the operator between them. So a
 * state starts with its parent's other landmarks, and seldom needs more than two rounds.
 */
export class LandmarkCut {
  work = 0;
  private readonly task: RelaxedTask;
  /** By operator: its effort and its number of preconditions, and what is left of each. */
  private readonly efforts: Int32Array;
  private readonly sizes: Int32Array;
  private readonly costs: Int32Array;
  private readonly unmet: Int32Array;
  /** For each operator, its dearest precondition. */
  private readonly supporters: Int32Array;
  /** For each fact, h^max. */
  private readonly levels: Float64Array;
  private readonly heap: Heap;
  /** The facts that are queued at the level in hand, which need no heap. */
  private readonly ties: number[] = [];

  constructor(
    graph: Graph,
    private readonly landmarks: Landmarks,
    memory: Memory,
  ) {
    const { edges, preconditions } = (this.task = relaxedTaskOf(graph, memory));
    this.efforts = memory.ints(edges.length);
    this.sizes = memory.ints(edges.length);
    this.costs = memory.ints(edges.length);
    this.unmet = memory.ints(edges.length);
    this.supporters = memory.ints(edges.length);
    this.levels = memory.floats(graph.factCount);
    this.heap = new Heap(memory);
    edges.forEach((edge, operator) => {
      this.efforts[operator] = graph.actions[graph.action(edge)].effort;
      this.sizes[operator] = preconditions.firsts[operator + 1] - preconditions.firsts[operator];
    });
  }

  /**
   * Estimates a state that an edge leads to. `known` holds the landmarks of the state before the edge,
   * and the result those of this one. Undefined proves a dead end.
   */
  evaluate(
    place: number,
    smashed: readonly number[],
    known: readonly number[],
    edge: number,
  ): number[] | undefined {
    const { landmarks, costs, unmet, levels } = this;
    const { needingWhole, edges } = this.task;
    const taken = edges.indexOf(edge);
    const found = known.filter((landmark) => !landmarks.holds(landmark, taken));
    costs.set(this.efforts);
    for (const landmark of found) landmarks.charge(landmark, costs);
    unmet.set(this.sizes);
    this.supporters.fill(NO_SUPPORTER);
    levels.fill(Infinity);
    this.heap.size = 0;
    for (const fact of [place, ...smashed]) {
      levels[fact] = 0;
      this.ties.push(fact);
      for (let at = needingWhole.firsts[fact]; at < needingWhole.firsts[fact + 1]; at++)
        unmet[needingWhole.items[at]] = DISABLED;
    }
    this.explore(true);
    if (levels[OUTSIDE] === Infinity) return undefined;
    while (levels[OUTSIDE] > 0) {
      const cut = this.cut();
      const landmark = landmarks.add(cut, costs);
      found.push(landmark);
      landmarks.charge(landmark, costs);
      for (const operator of cut) this.apply(operator, -1);
      this.explore(false);
    }
    return found;
  }

  /** Dijkstra's algorithm for h^max: from nothing at first, and later from the facts that have fallen. */
  private explore(isFirst: boolean): void {
    const { heap, ties, levels, unmet, supporters } = this;
    const { firsts, items } = this.task.needing;
    this.work += supporters.length / OPERATORS_PER_UNIT;
    for (let level = 0; ties.length > 0 || (heap.size > 0 && levels[OUTSIDE] > 0);) {
      if (ties.length === 0) level = heap.leastKey();
      const fact = ties.pop() ?? heap.pop();
      if (levels[fact] < level) continue;
      for (let at = firsts[fact]; at < firsts[fact + 1]; at++) {
        const operator = items[at];
        if (isFirst ? --unmet[operator] === 0 : supporters[operator] === fact)
          this.apply(operator, level);
      }
    }
  }

  /** Chooses an operator's supporter, and relaxes its effects. */
  private apply(operator: number, level: number): void {
    const { levels } = this;
    const { preconditions, effects } = this.task;
    let supporter = preconditions.items[preconditions.firsts[operator]];
    for (let at = preconditions.firsts[operator] + 1; at < preconditions.firsts[operator + 1]; at++)
      if (levels[preconditions.items[at]] > levels[supporter]) supporter = preconditions.items[at];
    this.supporters[operator] = supporter;
    const after = levels[supporter] + this.costs[operator];
    for (let at = effects.firsts[operator]; at < effects.firsts[operator + 1]; at++) {
      const fact = effects.items[at];
      if (after >= levels[fact]) continue;
      levels[fact] = after;
      if (after === level) this.ties.push(fact);
      else this.heap.push(after, fact);
    }
  }

  /** The operators that lead into the goal zone: the facts from which supporters reach the outside for nothing. */
  private cut(): number[] {
    const { supporters, costs } = this;
    const { firsts, items } = this.task.achieving;
    const zone = new Set([OUTSIDE]);
    const entering = new Set<number>();
    for (const fact of zone) {
      for (let at = firsts[fact]; at < firsts[fact + 1]; at++) {
        const operator = items[at];
        if (supporters[operator] === NO_SUPPORTER) continue;
        if (costs[operator] === 0) zone.add(supporters[operator]);
        else entering.add(operator);
      }
    }
    return [...entering].filter((operator) => !zone.has(supporters[operator]));
  }
}
