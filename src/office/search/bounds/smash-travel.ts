import type { Graph } from "../graph/graph.js";
import { cellOf, needsOpen } from "../graph/literal.js";
import type { Labels } from "../regression/labels.js";
import type { Bound } from "./bound.js";
import type { LowerBounds } from "./lower-bounds.js";

/**
 * The cost of the label's place, or more if the cells that it needs open say so.
 *
 * Admissible: take any such cell, and all others whose lower bound is no less. None of them can be
 * smashed before that bound. After it, a plan must still pay to smash each one, and travel from one of
 * them to the place. The cost function partitions each action's cost between smashing and travel, so
 * the two amounts add.
 */
export class SmashTravelBound implements Bound {
  /** For each cell needed open: its lower bound, and the least cost of travel from it. */
  private readonly ready = [NaN];
  private readonly travel = [NaN];

  constructor(
    private readonly graph: Graph,
    readonly lowerBounds: LowerBounds,
  ) {}

  estimate(labels: Labels, label: number): number {
    const { graph, lowerBounds, ready, travel } = this;
    const place = labels.place(label);
    let bound = lowerBounds.at(place);
    if (labels.holes(label) === 0) return bound;
    const { costFunction } = lowerBounds;
    let holes = 0;
    for (let at = labels.firstSubgoal(label); at < labels.firstSubgoal(label + 1); at++) {
      if (!needsOpen(labels.subgoals[at])) continue;
      const cell = cellOf(labels.subgoals[at]);
      ready[holes] = lowerBounds.at(cell);
      travel[holes++] = costFunction.travel(
        graph.x(place) - graph.x(cell),
        graph.y(place) - graph.y(cell),
      );
    }
    for (let hole = 0; hole < holes; hole++) {
      let smashing = 0;
      let nearest = travel[hole];
      for (let other = 0; other < holes; other++) {
        if (ready[other] < ready[hole]) continue;
        smashing += costFunction.smash;
        if (travel[other] < nearest) nearest = travel[other];
      }
      const rest = Math.max(smashing + nearest, costFunction.smash + travel[hole]);
      if (ready[hole] + rest > bound) bound = ready[hole] + rest;
    }
    return bound;
  }
}
