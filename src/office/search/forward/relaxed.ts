import { type Graph, OUTSIDE, START } from "../graph/graph.js";
import { cellOf, needsOpen, smashes } from "../graph/literal.js";
import { Lists } from "../stores/lists.js";
import { SLICE, type Task } from "../task.js";

/**
 * Reachability under the delete relaxation, in which a smashed cell is open and still whole. The
 * result has a 1 for each edge that can be taken then. No plan takes any other edge.
 */
export function* relaxedEdges(
  graph: Graph,
  isAllowed: (edge: number) => boolean = () => true,
): Task<Int32Array> {
  const { memory } = graph;
  let live = memory.ints(64);
  let reached = memory.ints(64);
  /** For each cell, the edges that wait for it to be smashed. */
  const waiting = new Lists(memory);
  const queue: number[] = [];

  const reach = (fact: number): void => {
    if (reached[fact] === 0) queue.push(fact);
    reached[fact] = 1;
  };
  const consider = (edge: number): void => {
    const first = graph.firstLiteral(edge);
    const end = graph.firstLiteral(edge + 1);
    for (let at = first; at < end; at++) {
      const cell = cellOf(graph.literals[at]);
      if (needsOpen(graph.literals[at]) && reached[cell] === 0) return waiting.add(cell, edge);
    }
    live[edge] = 1;
    reach(graph.target(edge));
    for (let at = first; at < end; at++) {
      if (smashes(graph.literals[at])) reach(cellOf(graph.literals[at]));
    }
  };

  reach(START);
  for (const [done, fact] of queue.entries()) {
    if (done % SLICE === 0) yield SLICE;
    for (let link = waiting.first(fact); link !== 0; link = waiting.next(link)) {
      consider(waiting.value(link));
    }
    if (fact === OUTSIDE || graph.isCell(fact)) continue;
    const end = graph.expand(fact);
    if (graph.edgeCount > live.length) live = memory.grow(live, graph.edgeCount);
    if (graph.factCount > reached.length) reached = memory.grow(reached, graph.factCount);
    for (let edge = graph.firstEdge(fact); edge < end; edge++) if (isAllowed(edge)) consider(edge);
  }
  waiting.release();
  memory.release(reached);
  return live;
}

/**
 * The relaxed edges that a whole plan might take. An edge is also dropped if no end can be reached
 * after it, and then so is whatever needs a cell that only such edges smash.
 */
export function* usefulEdges(
  graph: Graph,
  isAllowed?: (edge: number) => boolean,
): Task<Int32Array> {
  let live = yield* relaxedEdges(graph, isAllowed);
  for (;;) {
    const leadsOut = graph.memory.ints(graph.factCount);
    const places = [OUTSIDE];
    leadsOut[OUTSIDE] = 1;
    for (const [done, place] of places.entries()) {
      if (done % (4 * SLICE) === 0) yield SLICE;
      for (let edge = graph.firstInto(place); edge >= 0; edge = graph.nextInto(edge)) {
        if (live[edge] === 1 && leadsOut[graph.source(edge)]++ === 0)
          places.push(graph.source(edge));
      }
    }
    const before = live;
    const isUseless = (isLive: number, edge: number): boolean =>
      isLive === 1 && leadsOut[graph.target(edge)] === 0;
    if (before.some(isUseless)) {
      live = yield* relaxedEdges(graph, (edge) => before[edge] === 1 && !isUseless(1, edge));
      graph.memory.release(before);
    }
    graph.memory.release(leadsOut);
    if (live === before) return live;
  }
}
