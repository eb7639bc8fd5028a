import type { Graph } from "../graph/graph.js";
import { Mutexes } from "../pairs/mutexes.js";
import type { Task } from "../task.js";
import { usefulEdges } from "./relaxed.js";

/** The table of mutexes grows with the square of the map, so it is made only up to this size. */
const MOST_TABLE_BYTES = 2 ** 26;

export function mutexesFit(graph: Graph): boolean {
  return Mutexes.sizeOf(graph) <= Math.min(MOST_TABLE_BYTES, graph.memory.spare / 4);
}

/** Builds a whole graph, and prunes the edges that reachability and mutexes show to be in no plan. */
export function* pruneGraph(graph: Graph): Task {
  let live = yield* usefulEdges(graph);
  if (mutexesFit(graph)) {
    const mutexes = yield* Mutexes.of(graph, live);
    graph.memory.release(live);
    live = yield* usefulEdges(graph, (edge) => mutexes.live[edge] === 1);
    graph.pairs = mutexes;
  }
  graph.prune(live);
  graph.memory.release(live);
}
