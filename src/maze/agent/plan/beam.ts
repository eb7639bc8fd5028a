import { SLOTS, type Tree } from "./tree.js";

/** The best few plans of one length. Few may end on the same cell, which keeps them varied. */
export class Beam {
  /** What each plan is expected to score in the end. */
  readonly rank = new Float64Array(SLOTS);
  /** Best first. */
  private plans: number[] = [];
  private width = 0;

  constructor(
    private readonly tree: Tree,
    private readonly perCell: number,
  ) {}

  /** Returns the plans so far, and starts again with room for `width`. */
  turnOver(width: number): number[] {
    const { plans } = this;
    this.plans = [];
    this.width = width;
    return plans;
  }

  /** Keeps the tree's draft if its rank is good enough. */
  admit(draft: number): void {
    const { plans, rank, tree } = this;
    let place = Math.min(plans.length, this.width - 1);
    if (place < plans.length && rank[plans[place]] >= rank[draft]) return;
    for (let index = 0, sharing = 0; index < plans.length; index++) {
      const other = plans[index];
      if (tree.cell[other] !== tree.cell[draft]) continue;
      const same =
        tree.expected[other] === tree.expected[draft] && tree.flask[other] === tree.flask[draft];
      if (!same && ++sharing < this.perCell) continue;
      if (rank[other] >= rank[draft]) return;
      place = index;
      break;
    }
    for (; place > 0 && rank[plans[place - 1]] < rank[draft]; place--)
      plans[place] = plans[place - 1];
    plans[place] = draft;
    tree.keep();
  }
}
