import type { Labels } from "../regression/labels.js";
import type { Bound } from "./bound.js";
import type { SmashTravelBound } from "./smash-travel.js";

const WORK_PER_SWEEP = 1 / 8;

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
    private readonly sweeps: readonly SmashTravelBound[],
    private readonly spareRisk: (label: number) => number,
  ) {}

  estimate(labels: Labels, label: number): number {
    const spare = this.spareRisk(label);
    if (spare < 0) return Infinity;
    let least = 0;
    labels.work += WORK_PER_SWEEP * this.sweeps.length;
    for (const sweep of this.sweeps) {
      const cost = sweep.estimate(labels, label);
      least = Math.max(least, sweep.lowerBounds.costFunction.leastEffort(cost, spare));
    }
    return least;
  }
}
