import { FocusedRecall, type Recall } from "../regression/abstraction.js";

/** Labels for the first inquiry into a place that was blamed. */
const FOCUSED_LABELS = 8000;

/**
 * How hard a sweep inquires into each fact. Most hard inquiries are about places that no good plan
 * visits, so all begin with little patience, and only those that a sweep's plan leaned on get more.
 */
export class Patience {
  private readonly blamed = new Map<number, { labels: number; recall: Recall }>();

  constructor(
    private readonly usualRecall: Recall,
    private usualLabels: number,
  ) {}

  /** How many labels the inquiry may expand. */
  labels(fact: number): number {
    return Math.max(this.usualLabels, this.blamed.get(fact)?.labels ?? 0);
  }

  recall(fact: number): Recall {
    return this.blamed.get(fact)?.recall ?? this.usualRecall;
  }

  /** Prepares for another sweep, in which these places should not be guessed again. */
  blame(places: readonly number[]): void {
    for (const place of places) {
      const known = this.blamed.get(place);
      if (known) known.labels = 4 * this.labels(place);
      else this.blamed.set(place, { labels: FOCUSED_LABELS, recall: new FocusedRecall() });
    }
    this.usualLabels += 8;
  }
}
