import { type Graph, OUTSIDE, START } from "../graph/graph.js";
import { cellOf, needsOpen, smashes } from "../graph/literal.js";
import { Heap } from "../stores/heap.js";
import type { Memory } from "../stores/memory.js";
import { EMPTY_SET, Sets } from "../stores/sets.js";
import type { Task } from "../task.js";
import { usefulEdges } from "./relaxed.js";
import { RelaxedPlan } from "./relaxed-plan.js";

/** A node is a smash: its parent, its edge, and the set of all cells smashed after it. */
const PARENT = 0;
const EDGE = 1;
const SET = 2;
const STRIDE = 3;

/** The heuristic counts actions, not effort, and a smash as this many more. */
const SMASH_STEPS = 4;
/** How many nodes in a row come from the preferred queue after the heuristic falls. */
const BOOST = 50;

/** The edges of some plan. Undefined proves that there is none. */
export function* greedyPlan(graph: Graph, memory: Memory): Task<number[] | undefined> {
  const live = yield* usefulEdges(graph, (edge) => !graph.isPruned(edge));
  return yield* new GreedySearch(graph, live, memory).run();
}

/**
 * Greedy best-first search over whole states, with the FF heuristic, deferred evaluation, and a
 * second queue for the smashes that the relaxed plan prefers. One expansion walks everywhere that
 * needs no smash, so its successors are only the smashes.
 *
 * It is complete: it drops only states that it has visited, and those from which even the delete
 * relaxation finds no end.
 */
class GreedySearch {
  private nodes: Int32Array;
  private count = 0;
  private readonly sets: Sets;
  private readonly isOpen: Int32Array;
  private loaded = EMPTY_SET;
  private readonly heuristic: RelaxedPlan;
  private readonly queues: Heap[];
  /** For each set, a bit for each place that has been reached with it. */
  private visited: Int32Array;
  private readonly words: number;
  /** For each place of the last walk, the edge into it and its distance from the entry. */
  private readonly via: Int32Array;
  private readonly steps: Int32Array;

  constructor(
    private readonly graph: Graph,
    private readonly live: Int32Array,
    private readonly memory: Memory,
  ) {
    const { factCount, actions } = graph;
    this.nodes = memory.ints(64 * STRIDE);
    this.sets = new Sets(memory);
    this.isOpen = memory.ints(factCount);
    this.via = memory.ints(factCount);
    this.steps = memory.ints(factCount);
    this.words = (factCount + 31) >> 5;
    this.visited = memory.ints(this.words);
    const costs = Int32Array.from(actions, (action) => 1 + SMASH_STEPS * action.smashes.length);
    this.heuristic = new RelaxedPlan(graph, live, costs, this.isOpen, memory);
    this.queues = [new Heap(memory), new Heap(memory)];
  }

  *run(): Task<number[] | undefined> {
    const { graph, heuristic } = this;
    const [all, preferred] = this.queues;
    all.push(0, this.add(-1, -1));
    let best = Infinity;
    let boost = 0;
    for (let turn = 0; all.size > 0; turn++) {
      const node =
        preferred.size > 0 && (boost-- > 0 || turn % 2 === 0) ? preferred.pop() : all.pop();
      const set = this.setOf(node);
      const entry = this.entryOf(node);
      if (this.isVisited(set, entry)) continue;
      this.load(set);
      const before = heuristic.work;
      const estimate = heuristic.evaluate(entry);
      yield heuristic.work - before + 2;
      if (estimate === Infinity) {
        this.visit(set, entry);
        continue;
      }
      if (estimate < best) [best, boost] = [estimate, BOOST];
      const { exit, smashing } = this.roam(entry, (place) => this.visit(set, place));
      if (exit >= 0) return this.planTo(this.add(node, exit));
      for (const edge of smashing) {
        const child = this.add(node, edge);
        const distance = this.steps[graph.source(edge)];
        if (this.isPreferred(edge)) {
          preferred.push(estimate + distance / 1024, child);
          all.push(estimate + distance / 1024, child);
        } else all.push(estimate + 1 + distance, child);
      }
    }
    return undefined;
  }

  private isPreferred(edge: number): boolean {
    const { graph } = this;
    for (let at = graph.firstLiteral(edge); at < graph.firstLiteral(edge + 1); at++) {
      if (smashes(graph.literals[at]) && !this.heuristic.uses(cellOf(graph.literals[at])))
        return false;
    }
    return true;
  }

  /** Breadth-first search without smashing. `enter` says whether a place is new. */
  private roam(
    entry: number,
    enter: (place: number) => boolean,
  ): { exit: number; smashing: number[] } {
    const { graph, live, via, steps } = this;
    const smashing: number[] = [];
    const places = [entry];
    enter(entry);
    steps[entry] = 0;
    for (const place of places) {
      for (let edge = graph.firstEdge(place), end = graph.expand(place); edge < end; edge++) {
        if (live[edge] === 0 || !this.allows(edge)) continue;
        const target = graph.target(edge);
        if (target === OUTSIDE) return { exit: edge, smashing };
        if (graph.actions[graph.action(edge)].smashes.length > 0) smashing.push(edge);
        else if (enter(target)) {
          via[target] = edge;
          steps[target] = steps[place] + 1;
          places.push(target);
        }
      }
    }
    return { exit: -1, smashing };
  }

  private allows(edge: number): boolean {
    const { graph, isOpen } = this;
    for (let at = graph.firstLiteral(edge); at < graph.firstLiteral(edge + 1); at++) {
      if ((isOpen[cellOf(graph.literals[at])] === 1) !== needsOpen(graph.literals[at]))
        return false;
    }
    return true;
  }

  private planTo(last: number): number[] {
    const { graph, nodes } = this;
    const edges: number[] = [];
    for (let node = last; node > 0; node = nodes[node * STRIDE + PARENT]) {
      const parent = nodes[node * STRIDE + PARENT];
      const entry = this.entryOf(parent);
      const seen = new Set<number>();
      this.load(nodes[parent * STRIDE + SET]);
      this.roam(entry, (place) => seen.size < seen.add(place).size);
      for (let edge = nodes[node * STRIDE + EDGE]; ; edge = this.via[graph.source(edge)]) {
        edges.push(edge);
        if (graph.source(edge) === entry) break;
      }
    }
    return edges.reverse();
  }

  private add(parent: number, edge: number): number {
    if ((this.count + 1) * STRIDE > this.nodes.length) this.nodes = this.memory.grow(this.nodes);
    this.nodes[this.count * STRIDE + PARENT] = parent;
    this.nodes[this.count * STRIDE + EDGE] = edge;
    return this.count++;
  }

  private entryOf(node: number): number {
    return node === 0 ? START : this.graph.target(this.nodes[node * STRIDE + EDGE]);
  }

  private setOf(node: number): number {
    if (node === 0) return EMPTY_SET;
    const { graph, nodes } = this;
    const edge = nodes[node * STRIDE + EDGE];
    let set = nodes[nodes[node * STRIDE + PARENT] * STRIDE + SET];
    for (let at = graph.firstLiteral(edge); at < graph.firstLiteral(edge + 1); at++) {
      if (smashes(graph.literals[at])) set = this.sets.with(set, cellOf(graph.literals[at]));
    }
    if (this.sets.count * this.words > this.visited.length)
      this.visited = this.memory.grow(this.visited, this.sets.count * this.words);
    return (nodes[node * STRIDE + SET] = set);
  }

  private load(set: number): void {
    const { sets, isOpen } = this;
    for (let at = sets.first(this.loaded); at < sets.first(this.loaded + 1); at++)
      isOpen[sets.members[at]] = 0;
    for (let at = sets.first(set); at < sets.first(set + 1); at++) isOpen[sets.members[at]] = 1;
    this.loaded = set;
  }

  private isVisited(set: number, place: number): boolean {
    return (this.visited[set * this.words + (place >> 5)] & (1 << place)) !== 0;
  }

  /** Returns whether the place is new. */
  private visit(set: number, place: number): boolean {
    if (this.isVisited(set, place)) return false;
    this.visited[set * this.words + (place >> 5)] |= 1 << place;
    return true;
  }
}
