import { type Graph, OUTSIDE, START } from "../graph/graph.js";
import { cellOf, needsOpen, smashes } from "../graph/literal.js";
import { Lists } from "../stores/lists.js";
import { SLICE, type Task } from "../task.js";

/**
 * Reachability under the delete relaxation, in which a smashed cell is open and still whole. The
 * result has a 1 for each edge that can be taken then. No plan takes any other edge.
 */
export function* relaxedEdges(graph: Graph): Task<Int32Array> {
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
  for (let done = 1, fact = queue.pop(); fact !== undefined; done++, fact = queue.pop()) {
    for (let link = waiting.first(fact); link !== 0; link = waiting.next(link)) {
      consider(waiting.value(link));
    }
    if (fact === OUTSIDE || graph.isCell(fact)) continue;
    const end = graph.expand(fact);
    if (end > live.length) live = memory.grow(live, end);
    if (graph.factCount > reached.length) reached = memory.grow(reached, graph.factCount);
    for (let edge = graph.firstEdge(fact); edge < end; edge++) consider(edge);
    if (done % SLICE === 0) yield SLICE;
  }
  waiting.release();
  memory.release(reached);
  return live;
}
