import { BestFirst, NO_NODE } from "../engines/best-first.js";
import { plainCostsOf } from "../heuristics/cost-function.js";
import { RelaxedPlan } from "../heuristics/relaxed-plan.js";
import type { Run } from "../run.js";
import { EMPTY_SET } from "../states/sets.js";
import { Heap } from "../stores/heap.js";
import type { Memory } from "../stores/memory.js";
import { holds, raises, variableOf } from "../task/literal.js";
import { planOf } from "../task/replay.js";
import { END, type Task } from "../task/task.js";
import type { Work } from "../work.js";
import { polishBySweep } from "./polish.js";

/** The heuristic counts actions, not effort, and a smash as this many more. */
const SMASH_STEPS = 4;
/** How many nodes in a row come from the preferred queue after the heuristic falls. */
const BOOST = 50;

/** Finds an early plan and polishes it, or proves that there is none. */
export function* greedy(run: Run, memory: Memory): Work {
  const { task, ledger } = run;
  const edges = yield* memory.lend((part) => greedyPlan(task, part));
  if (!edges) return ledger.refute();
  const { actions } = ledger.offer(planOf(task, edges));
  ledger.offer(yield* polishBySweep(run, actions, plainCostsOf(task.actions).effort, memory));
}

/** The edges of some plan of a task that is whole. Undefined proves that there is none. */
export function greedyPlan(task: Task, memory: Memory): Work<number[] | undefined> {
  return new Greedy(task, memory).firstPlan();
}

/**
 * Greedy best-first search with the FF heuristic, deferred evaluation, and a second queue for the
 * smashes that the relaxed plan prefers. One expansion walks everywhere that needs no smash, so a node
 * is a smash, and holds the set from before it.
 *
 * It is complete: it drops only states that it has visited, and those from which even the delete
 * relaxation finds no end.
 */
class Greedy extends BestFirst {
  /** 1 for each variable of the set in hand. */
  private readonly values: Int32Array;
  private loaded = EMPTY_SET;
  private readonly heuristic: RelaxedPlan;
  private readonly preferred: Heap;
  /** For each set, a bit for each place that has been reached with it. */
  private visited: Int32Array;
  private readonly words: number;
  /** For each place of the last walk, the edge into it and its distance from the entry. */
  private readonly via: Int32Array;
  private readonly steps: Int32Array;
  private leastEstimate = Infinity;
  private boost = 0;
  private turn = 0;

  constructor(task: Task, memory: Memory) {
    super(task, memory);
    const { factCount, actions } = task;
    this.values = memory.ints(factCount);
    this.via = memory.ints(factCount);
    this.steps = memory.ints(factCount);
    this.words = (factCount + 31) >> 5;
    this.visited = memory.ints(this.words);
    const costs = Int32Array.from(actions, (action) => 1 + SMASH_STEPS * action.smashes.length);
    this.heuristic = new RelaxedPlan(task, costs, this.values, memory);
    this.preferred = new Heap(memory);
    this.push(NO_NODE, -1, EMPTY_SET, 0);
  }

  override next(): number {
    const { queue, preferred } = this;
    const isTurn = this.turn++ % 2 === 0;
    if (preferred.size > 0 && (this.boost-- > 0 || isTurn || preferred.leastKey() < 0))
      return preferred.pop();
    if (queue.leastKey() < Infinity) return queue.pop();
    this.lowerBound = Infinity;
    return NO_NODE;
  }

  override expand(node: number): void {
    const { task, heuristic, preferred } = this;
    const set = this.setAfter(node);
    const entry = this.place(node);
    if (!this.visit(set, entry)) return;
    this.load(set);
    const before = heuristic.work;
    const estimate = heuristic.evaluate(entry);
    this.work += heuristic.work - before;
    if (estimate === Infinity) return;
    if (estimate < this.leastEstimate) [this.leastEstimate, this.boost] = [estimate, BOOST];
    for (const edge of this.roam(entry, (place) => this.visit(set, place))) {
      const distance = this.steps[task.source(edge)];
      if (task.target(edge) === END) preferred.push(-1, this.push(node, edge, set, 0));
      else if (!this.isPreferred(edge)) this.push(node, edge, set, estimate + 1 + distance);
      else
        preferred.push(
          estimate + distance / 1024,
          this.push(node, edge, set, estimate + distance / 1024),
        );
    }
  }

  /** The walks between the smashes are not kept, so they are made again. */
  override edgesTo(last: number): number[] {
    const edges: number[] = [];
    for (let node = last; this.parent(node) !== NO_NODE; node = this.parent(node)) {
      const entry = this.place(this.parent(node));
      const seen = new Set([entry]);
      this.load(this.set(node));
      this.roam(entry, (place) => seen.size < seen.add(place).size);
      for (let edge = this.edge(node); ; edge = this.via[this.task.source(edge)]) {
        edges.push(edge);
        if (this.task.source(edge) === entry) break;
      }
    }
    return edges.reverse();
  }

  private push(parent: number, edge: number, set: number, key: number): number {
    this.queue.push(key, this.write(parent, edge, set, 0));
    return this.keep();
  }

  private setAfter(node: number): number {
    const { sets, words } = this;
    const edge = this.edge(node);
    const set = edge < 0 ? EMPTY_SET : sets.after(this.set(node), this.task, edge);
    if (sets.count * words > this.visited.length)
      this.visited = this.memory.grow(this.visited, sets.count * words);
    return set;
  }

  private isPreferred(edge: number): boolean {
    const { task } = this;
    for (let at = task.firstLiteral(edge); at < task.firstLiteral(edge + 1); at++) {
      if (raises(task.literals[at]) && !this.heuristic.uses(variableOf(task.literals[at])))
        return false;
    }
    return true;
  }

  /** Breadth-first search without smashing: the smashes that it meets, or else one edge to the end. */
  private roam(entry: number, enter: (place: number) => boolean): number[] {
    const { task, via, steps } = this;
    const smashing: number[] = [];
    const places = [entry];
    steps[entry] = 0;
    for (const place of places) {
      for (let end = task.expand(place), edge = task.firstEdge(place); edge < end; edge++) {
        if (task.isPruned(edge) || !this.allows(edge)) continue;
        const target = task.target(edge);
        if (target === END) return [edge];
        if (task.actions[task.action(edge)].smashes.length > 0) smashing.push(edge);
        else if (enter(target)) {
          via[target] = edge;
          steps[target] = steps[place] + 1;
          places.push(target);
        }
      }
    }
    return smashing;
  }

  private allows(edge: number): boolean {
    const { task, values } = this;
    for (let at = task.firstLiteral(edge); at < task.firstLiteral(edge + 1); at++)
      if (!holds(task.literals[at], values[variableOf(task.literals[at])] === 1)) return false;
    return true;
  }

  private load(set: number): void {
    const { sets, values } = this;
    for (let at = sets.first(this.loaded); at < sets.first(this.loaded + 1); at++)
      values[sets.members[at]] = 0;
    for (let at = sets.first(set); at < sets.first(set + 1); at++) values[sets.members[at]] = 1;
    this.loaded = set;
  }

  /** Returns whether the place is new with this set. */
  private visit(set: number, place: number): boolean {
    const word = set * this.words + (place >> 5);
    const isNew = (this.visited[word] & (1 << place)) === 0;
    this.visited[word] |= 1 << place;
    return isNew;
  }
}
