import { type Graph, OUTSIDE, START } from "../graph/graph.js";
import { Heap } from "../stores/heap.js";
import type { Memory } from "../stores/memory.js";
import type { Task } from "../task.js";
import { LandmarkCut } from "./landmark-cut.js";
import { Landmarks } from "./landmarks.js";
import { States } from "./states.js";

interface Node {
  effort: number;
  parent?: Node;
  edge: number;
  isClosed: boolean;
  /** Undefined until the state is evaluated. */
  estimate?: number;
  landmarks: readonly number[];
}

const NODE_BYTES = 120;
const LANDMARK_BYTES = 8;

/**
 * The edges of a plan of least effort, whatever its chance, by A* over whole states with LM-cut. It is
 * quick where the hero has few choices, as in dense rubble. Undefined proves that there is no plan.
 *
 * A state is evaluated only when it leaves the queue, and is opened again if a cheaper way to it is
 * found. So each key that leaves the queue is a lower bound, which `onBound` is told.
 */
export function* optimalPlan(
  graph: Graph,
  memory: Memory,
  onBound: (effort: number) => void,
): Task<number[] | undefined> {
  const landmarks = new Landmarks(memory);
  const heuristic = new LandmarkCut(graph, landmarks, memory);
  const states = new States(graph, START, memory);
  const nodes: Node[] = [{ effort: 0, edge: -1, isClosed: false, landmarks: [] }];
  const queue = new Heap(memory);
  // The fraction breaks ties toward the state that is farthest along.
  const enqueue = (state: number, bound: number): void =>
    queue.push(bound + 1 / (2 + nodes[state].effort), state);

  for (enqueue(0, 0); queue.size > 0;) {
    const bound = Math.floor(queue.leastKey());
    const state = queue.pop();
    const node = nodes[state];
    if (node.isClosed) continue;
    onBound(bound);
    const place = states.place(state);
    if (place === OUTSIDE) return edgesTo(node);
    if (node.estimate === undefined) {
      const before = heuristic.work;
      const known = node.parent?.landmarks ?? [];
      const found = heuristic.evaluate(place, states.smashed(state), known, node.edge);
      node.estimate = found?.reduce((sum, it) => sum + landmarks.cost(it), 0) ?? Infinity;
      node.landmarks = found ?? [];
      memory.charge(LANDMARK_BYTES * node.landmarks.length);
      yield heuristic.work - before;
    }
    if (node.effort + node.estimate > bound) {
      if (node.estimate < Infinity) enqueue(state, node.effort + node.estimate);
      continue;
    }
    node.isClosed = true;
    for (let edge = graph.firstEdge(place), end = graph.expand(place); edge < end; edge++) {
      const next = graph.isPruned(edge) ? -1 : states.after(state, edge);
      const effort = node.effort + graph.actions[graph.action(edge)].effort;
      if (next === nodes.length) {
        memory.charge(NODE_BYTES);
        nodes.push({ effort: Infinity, edge, isClosed: false, landmarks: [] });
      }
      if (next < 0 || effort >= nodes[next].effort) continue;
      Object.assign(nodes[next], { effort, parent: node, edge, isClosed: false });
      enqueue(next, Math.max(bound, effort));
    }
  }
  return undefined;
}

function edgesTo(last: Node): number[] {
  const edges: number[] = [];
  for (let node = last; node.parent; node = node.parent) edges.push(node.edge);
  return edges.reverse();
}
