import { BestFirst } from "../../engines/best-first.js";
import { plainCostsOf } from "../../heuristics/cost-function.js";
import type { TourBound } from "../../heuristics/tour-bound.js";
import type { Limit } from "../../plans.js";
import type { Memory } from "../../stores/memory.js";
import { needsTrue, raises, takes, variableOf } from "../../task/literal.js";
import { END, type Task } from "../../task/task.js";
import { type CellAbstraction, MODELLED_BITS } from "./cell-abstraction.js";

/**
 * A* with the tour bound, over the states of a `CellAbstraction`. A node's set holds the cells that
 * are remembered as smashed, and its memo the regions that have been broken into.
 */
export class AbstractSearch extends BestFirst {
  constructor(
    task: Task,
    memory: Memory,
    limit: Limit,
    private readonly cells: CellAbstraction,
    private readonly bound: TourBound,
  ) {
    super(task, memory, limit);
    this.vitalBits = MODELLED_BITS;
    this.pricePerBit = plainCostsOf(task.actions).effort.smash;
  }

  /** Takes an edge if the abstraction allows it. A smash on the spot of a priced cell does nothing, and is skipped. */
  protected override follow(node: number, edge: number): void {
    const { sets, task, pricePerBit: smashCost } = this;
    const { regions, radii } = this.cells;
    const target = task.target(edge);
    let smashed = this.set(node);
    let left = this.left(node);
    let broken = this.memo(node);
    let effort = this.effort(node) + this.bound.travelCost(edge);
    let isUseful = target !== this.place(node);
    for (let at = task.firstLiteral(edge), end = task.firstLiteral(edge + 1); at < end; at++) {
      const literal = task.literals[at];
      const cell = variableOf(literal);
      if (takes(literal)) {
        left = sets.without(left, cell);
      } else if (radii[cell] === 0) {
        if (!needsTrue(literal) && !(raises(literal) && isUseful)) continue;
        if (sets.has(broken, regions[cell])) continue;
        broken = sets.with(broken, regions[cell]);
        effort += smashCost;
      } else if (needsTrue(literal)) {
        if (!sets.has(smashed, cell) && !sets.has(broken, regions[cell])) return;
      } else if (sets.has(smashed, cell)) {
        return;
      } else if (raises(literal)) {
        smashed = sets.with(smashed, cell);
        effort += smashCost;
        isUseful = true;
      }
    }
    if (!isUseful) return;
    for (let at = sets.first(smashed), end = sets.first(smashed + 1); at < end; at++) {
      const cell = sets.members[at];
      if (target === END || task.distance(cell, target) <= radii[cell]) continue;
      smashed = sets.without(smashed, cell);
      broken = sets.with(broken, regions[cell]);
    }
    this.add(node, edge, smashed, left, broken, effort);
  }

  protected override keyOf(node: number): number {
    return this.effort(node) + this.bound.estimate(this.place(node), this.sets, this.left(node));
  }

  protected override maskOf(regions: number): number {
    const { sets } = this;
    let mask = 0;
    for (let at = sets.first(regions); at < sets.first(regions + 1); at++)
      mask |= this.cells.bitOf(sets.members[at]);
    return mask;
  }

  /** For each region that only the other has broken into, this must have saved its price. */
  protected override isAsGood(own: number, other: number, saved: number): boolean {
    if (own === other) return true;
    const { sets } = this;
    const { members } = sets;
    let spare = saved;
    let at = sets.first(own);
    const end = sets.first(own + 1);
    for (let index = sets.first(other), last = sets.first(other + 1); index < last; index++) {
      const region = members[index];
      while (at < end && members[at] < region) at++;
      if (at < end && members[at] === region) continue;
      if (this.cells.isRegionModelled(region) || (spare -= this.pricePerBit) < 0) return false;
    }
    return true;
  }
}
