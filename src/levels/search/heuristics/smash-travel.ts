import type { Task } from "../task/task.js";
import { variableOf, needsTrue } from "../task/literal.js";
import type { Trait } from "../task/traits.js";
import type { Labels } from "../engines/regression/labels.js";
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
  /** Without this, travel counts as free. */
  static readonly TRAVEL_ASSUMES: readonly Trait[] = ["local"];

  private readonly pricesTravel: boolean;
  /** For each cell needed open: its lower bound, and the least cost of travel from it. */
  private readonly ready = [NaN];
  private readonly travel = [NaN];

  constructor(
    private readonly task: Task,
    readonly lowerBounds: LowerBounds,
  ) {
    this.pricesTravel = task.has(SmashTravelBound.TRAVEL_ASSUMES);
  }

  estimate(labels: Labels, label: number): number {
    const { task, lowerBounds, ready, travel } = this;
    const place = labels.place(label);
    let bound = lowerBounds.at(place);
    if (labels.holes(label) === 0) return bound;
    const { costFunction } = lowerBounds;
    let holes = 0;
    for (let at = labels.firstSubgoal(label); at < labels.firstSubgoal(label + 1); at++) {
      if (!needsTrue(labels.subgoals[at])) continue;
      const cell = variableOf(labels.subgoals[at]);
      ready[holes] = lowerBounds.at(cell);
      travel[holes++] = this.pricesTravel
        ? costFunction.travel(task.x(place) - task.x(cell), task.y(place) - task.y(cell))
        : 0;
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
