import type { Puzzle } from "../../rules/puzzle.js";
import { greedyPlan } from "../forward/greedy.js";
import { Graph } from "../graph/graph.js";
import { waypoints } from "../graph/objective.js";
import { Memory } from "../stores/memory.js";
import type { Task } from "../task.js";

/**
 * Whether the coins in at most two cells prove that a level has no plan. Every plan takes them in one
 * order or the other, and then ends. So there is none if a complete search from the start fails for both.
 */
export function* refutes(
  { map, actions, chance }: Puzzle,
  cells: readonly number[],
  memoryBytes: number,
): Task<boolean> {
  for (const order of cells.length < 2 ? [cells] : [cells, cells.toReversed()]) {
    const graph = new Graph(map, actions, chance, new Memory(memoryBytes), waypoints(map, order));
    if (yield* greedyPlan(graph, graph.memory)) return false;
  }
  return true;
}
