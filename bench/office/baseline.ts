/** The stated baseline: textbook A* with full memory, on the solver's graph, queue and store. */
import { meets } from "../../src/office/rules/chance.js";
import type { Puzzle } from "../../src/office/rules/puzzle.js";
import { CERTAIN, Chances } from "../../src/office/search/pareto/chances.js";
import { Graph, OUTSIDE, START } from "../../src/office/search/graph/graph.js";
import { Memory, OutOfMemory } from "../../src/office/search/stores/memory.js";
import { atLeast } from "../../src/office/search/plans.js";
import { Heap } from "../../src/office/search/stores/heap.js";
import { States } from "../../src/office/search/forward/states.js";

/** `effort` is null for no hope, and undefined if the search gave up. */
export interface Finding {
  readonly effort?: number | null;
  readonly labels: number;
}

/** For each place, the least effort to get out if a smashable cell is whatever helps. */
function effortLeft(graph: Graph): Float64Array {
  for (let fact = START; fact < graph.factCount; fact++) {
    if (!graph.isCell(fact)) graph.expand(fact);
  }
  const left = graph.memory.floats(graph.factCount).fill(Infinity);
  const queue = new Heap(graph.memory);
  queue.push((left[OUTSIDE] = 0), OUTSIDE);
  while (queue.size > 0) {
    const known = queue.leastKey();
    const place = queue.pop();
    if (known > left[place]) continue;
    for (let edge = graph.firstInto(place); edge >= 0; edge = graph.nextInto(edge)) {
      const source = graph.source(edge);
      const effort = known + graph.actions[graph.action(edge)].effort;
      if (effort < left[source]) queue.push((left[source] = effort), source);
    }
  }
  return left;
}

export function textbookSearch(puzzle: Puzzle, seconds: number, memoryBytes: number): Finding {
  const deadline = performance.now() + seconds * 1000;
  const memory = new Memory(memoryBytes);
  const graph = new Graph(puzzle.map, puzzle.actions, puzzle.chance, memory);
  const left = effortLeft(graph);
  const states = new States(graph, START);
  const chances = new Chances(puzzle.actions, memory);
  const mostRisk = atLeast(puzzle.chance).risk;
  const queue = new Heap(memory);
  /** Two numbers a label: state, chance. */
  let labels = memory.ints(1024);
  /** For each state, the best chance with which it has been expanded, plus one. */
  let safest = memory.ints(1024);
  let count = 0;

  const isBeaten = (state: number, chance: number): boolean =>
    state < safest.length && safest[state] > 0 && chances.isAtLeast(safest[state] - 1, chance);
  const add = (state: number, effort: number, chance: number): void => {
    const total = effort + left[states.place(state)];
    if (total === Infinity || chances.risk(chance) > mostRisk || isBeaten(state, chance)) return;
    if (2 * count === labels.length) labels = memory.grow(labels);
    labels[2 * count] = state;
    labels[2 * count + 1] = chance;
    queue.push(total, count++);
  };

  try {
    add(0, 0, CERTAIN);
    for (let taken = 1; queue.size > 0; taken++) {
      if (taken % 1024 === 0 && performance.now() > deadline) return { labels: count };
      const total = queue.leastKey();
      const label = queue.pop();
      const state = labels[2 * label];
      const chance = labels[2 * label + 1];
      const place = states.place(state);
      if (place === OUTSIDE) {
        if (meets(chances.exact(chance), puzzle.chance)) return { effort: total, labels: count };
      } else if (!isBeaten(state, chance)) {
        if (state >= safest.length) safest = memory.grow(safest, state + 1);
        safest[state] = chance + 1;
        for (let edge = graph.firstEdge(place); edge < graph.expand(place); edge++) {
          const next = states.after(state, edge);
          if (next < 0) continue;
          const action = graph.action(edge);
          const effort = total - left[place] + puzzle.actions[action].effort;
          add(next, effort, puzzle.chance === 0 ? CERTAIN : chances.times(chance, action));
        }
      }
    }
  } catch (error) {
    if (error instanceof OutOfMemory) return { labels: count };
    throw error;
  }
  return { effort: null, labels: count };
}
