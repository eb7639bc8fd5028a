import type { Labels } from "../engines/regression/labels.js";
import type { Bound } from "./bound.js";
import type { CostFunction } from "./cost-function.js";

const WORK_PER_SWEEP = 1 / 8;

/** The bounds under one cost function, once it has been swept as far as the outside. */
export interface SweptBounds {
  readonly costFunction: CostFunction;
  readonly bounds: readonly Bound[];
}

/**
 * The least effort of a head that keeps the whole plan within a limit on risk, by Lagrangian
 * relaxation of that limit.
 *
 * Admissible: a sweep with multiplier λ proves that every head has effort + λ × risk ≥ C. A head may
 * have at most the risk R that the label leaves spare, so its effort is at least C − λR. That holds
 * for any λ, so the bound is the greatest over all the sweeps made so far.
 */
export class LagrangianBound implements Bound {
  constructor(
    /** One for each finished sweep. The list may grow between calls. */
    private readonly sweeps: readonly SweptBounds[],
    private readonly spareRisk: (label: number) => number,
  ) {}

  estimate(labels: Labels, label: number): number {
    const spare = this.spareRisk(label);
    if (spare < 0) return Infinity;
    let least = 0;
    labels.work += WORK_PER_SWEEP * this.sweeps.length;
    for (const { costFunction, bounds } of this.sweeps) {
      let cost = 0;
      for (const bound of bounds) cost = Math.max(cost, bound.estimate(labels, label));
      least = Math.max(least, costFunction.leastEffort(cost, spare));
    }
    return least;
  }
}
