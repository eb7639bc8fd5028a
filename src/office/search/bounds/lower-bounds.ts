import { type Graph, OPEN } from "../graph/graph.js";
import type { Labels } from "../regression/labels.js";
import type { Scale } from "./cost-function.js";

/**
 * Lower bounds, on one scale, on the cost of getting from the start to each fact: of being at a
 * place, or of being about to pay `scale.smash` for a cell.
 */
export class Arrivals {
  /** No fact that a sweep has yet to settle costs less than this. */
  horizon = 0;
  /** Final up to the horizon. Beyond it, the cost of the best way known, or Infinity. */
  costs: Float64Array;
  private readonly ready = [NaN];
  private readonly travel = [NaN];

  constructor(
    private readonly graph: Graph,
    readonly scale: Scale,
  ) {
    this.costs = graph.memory.floats(0);
  }

  /** Makes room for all the facts that the graph has now. */
  fit(): void {
    const { length } = this.costs;
    this.costs = this.graph.memory.grow(this.costs, Math.max(128, this.graph.factCount));
    this.costs.fill(Infinity, length);
  }

  release(): void {
    this.graph.memory.release(this.costs);
  }

  at(fact: number): number {
    return fact < this.costs.length && this.costs[fact] < this.horizon
      ? this.costs[fact]
      : this.horizon;
  }

  /**
   * A lower bound on the cost of getting to a label's place with its demands met.
   *
   * Take any cell that it demands open, and all such cells that are ready no sooner. After that
   * moment a plan must still pay for smashing each of them, and travel from one of them to the
   * place. The scale charges smashing and travel to separate parts of each action's cost, so they add.
   */
  bound(labels: Labels, label: number): number {
    const place = labels.place(label);
    let bound = this.at(place);
    if (labels.holes(label) === 0) return bound;
    const { graph, scale, ready, travel } = this;
    let holes = 0;
    for (let at = labels.firstDemand(label); at < labels.firstDemand(label + 1); at++) {
      if ((labels.demands[at] & 3) !== OPEN) continue;
      const cell = labels.demands[at] >> 2;
      ready[holes] = this.at(cell);
      travel[holes++] = scale.travel(
        graph.x(place) - graph.x(cell),
        graph.y(place) - graph.y(cell),
      );
    }
    for (let hole = 0; hole < holes; hole++) {
      let smashing = 0;
      let nearest = travel[hole];
      for (let other = 0; other < holes; other++) {
        if (ready[other] < ready[hole]) continue;
        smashing += scale.smash;
        if (travel[other] < nearest) nearest = travel[other];
      }
      const rest = Math.max(smashing + nearest, scale.smash + travel[hole]);
      if (ready[hole] + rest > bound) bound = ready[hole] + rest;
    }
    return bound;
  }
}
