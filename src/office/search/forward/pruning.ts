import type { Graph } from "../graph/graph.js";
import { Mutexes } from "../pairs/mutexes.js";
import { tableFits } from "../pairs/table.js";
import type { Task } from "../task.js";
import { usefulEdges } from "./relaxed.js";

export function mutexesFit(graph: Graph): boolean {
  return tableFits(Mutexes.sizeOf(graph), graph.memory);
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
