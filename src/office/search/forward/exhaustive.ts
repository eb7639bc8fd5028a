import { type Graph, OUTSIDE, START } from "../graph/graph.js";
import { States } from "./states.js";
import type { Task } from "../task.js";

/** The search gives up after this many states. */
const MOST_STATES = 30_000;

/**
 * Breadth-first search over whole states. It cannot finish in open rubble, but it is the quickest
 * proof that an escapee who is shut in with a dozen smashable cells stays shut in.
 */
export class ExhaustiveSearch {
  readonly states: States;
  private visited = 0;
  private gotOut = false;

  constructor(private readonly graph: Graph) {
    this.states = new States(graph, START);
  }

  /** Whether every state has been visited and none is outside. */
  get isShutIn(): boolean {
    return !this.gotOut && this.visited === this.states.count;
  }

  /** Visits up to `count` more states. */
  *run(count: number): Task {
    const { graph, states } = this;
    const end = Math.min(this.visited + count, MOST_STATES);
    while (!this.gotOut && this.visited < Math.min(end, states.count)) {
      const state = this.visited++;
      const place = states.place(state);
      const edgesEnd = graph.expand(place);
      for (let edge = graph.firstEdge(place); edge < edgesEnd; edge++) {
        if (graph.isPruned(edge)) continue;
        if (states.after(state, edge) >= 0 && graph.target(edge) === OUTSIDE) this.gotOut = true;
      }
      if (state % 256 === 255) yield 256;
    }
  }
}
