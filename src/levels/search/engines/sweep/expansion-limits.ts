import { Projection, type Abstraction } from "../regression/abstraction.js";

/** The limit for a place after the first sweep whose plan depended on guessing it. */
const REFINED_LABELS = 2000;

/**
 * How many labels the regression for each fact may expand, and under which abstraction. Most long
 * regressions are for places that no good plan visits. So all start with a low limit, and only the
 * places that a sweep's plan depended on get a higher one.
 */
export class ExpansionLimits {
  private readonly refined = new Map<number, { labels: number; abstraction: Abstraction }>();

  constructor(
    private readonly usualAbstraction: Abstraction,
    private usualLabels: number,
  ) {}

  labels(fact: number): number {
    return Math.max(this.usualLabels, this.refined.get(fact)?.labels ?? 0);
  }

  abstraction(fact: number): Abstraction {
    return this.refined.get(fact)?.abstraction ?? this.usualAbstraction;
  }

  /** Prepares for another sweep, with higher limits for the places that the last one guessed. */
  refine(places: readonly number[]): void {
    for (const place of places) {
      const known = this.refined.get(place);
      if (known) known.labels = 4 * this.labels(place);
      else this.refined.set(place, { labels: REFINED_LABELS, abstraction: new Projection() });
    }
    this.usualLabels += 8;
  }
}
