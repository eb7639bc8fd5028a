import { type Graph, OUTSIDE, START } from "../graph/graph.js";
import { States } from "./states.js";
import type { Task } from "../task.js";

/** A map with more states than this is not one that a flood will finish. */
const MOST_STATES = 30_000;

/**
 * Visits every state that can be reached, whatever it costs. That is hopeless in open rubble, but
 * the quickest proof that someone shut in with a dozen smashable cells stays shut in.
 */
export class Flood {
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
        if (states.after(state, edge) >= 0 && graph.target(edge) === OUTSIDE) this.gotOut = true;
      }
      if (state % 256 === 255) yield 256;
    }
  }
}
