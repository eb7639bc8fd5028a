import type { Memory } from "../stores/memory.js";
import type { LowerBounds } from "./lower-bounds.js";
import type { Task } from "../task/task.js";
import { variableOf, literalOf, needsTrue, RAISES } from "../task/literal.js";
import type { Bound } from "./bound.js";
import type { Labels } from "../engines/regression/labels.js";
import { Lists } from "../stores/lists.js";

/** The bound looks at every subset of at most this many cells. */
const MOST_CELLS = 3;

/** The bound is slow, so it is skipped for a label this near to a cell that it needs open. */
const NEAR = 2;

/**
 * The least cost of smashing the first few cells that a label needs open, by dynamic programming
 * over their subsets. Where travel is free, as when only risk counts, this is what stops a
 * regression from roaming the whole map in search of a cheaper way to smash a door.
 *
 * Admissible: the last smash of a subset is either by an edge that the sweep has found, after its
 * source is reached and the other cells are smashed, or by an edge that starts beyond the horizon.
 * The bound takes the cheapest of these, and charges nothing for travel between smashes.
 */
export class SmashOrderBound implements Bound {
  /** For each cell, the edges that the sweep has found to smash it. */
  private readonly edges: Lists;
  private readonly cells: number[] = [];
  private readonly soonest = new Float64Array(1 << MOST_CELLS);

  constructor(
    private readonly task: Task,
    memory: Memory,
    private readonly lowerBounds: LowerBounds,
  ) {
    this.edges = new Lists(memory);
  }

  /** An edge that smashes only this cell is left out if another starts no later and costs no more. */
  add(cell: number, edge: number): void {
    const { task, edges, lowerBounds } = this;
    const { costs } = lowerBounds.costFunction;
    const action = task.action(edge);
    if (task.actions[action].smashes.length === 1) {
      const ready = lowerBounds.at(task.source(edge));
      for (let link = edges.first(cell); link !== 0; link = edges.next(link)) {
        const other = edges.value(link);
        if (
          costs[task.action(other)] <= costs[action] &&
          lowerBounds.at(task.source(other)) <= ready
        )
          return;
      }
    }
    edges.add(cell, edge);
  }

  estimate(labels: Labels, label: number): number {
    const { task, lowerBounds, edges, cells, soonest } = this;
    let count = 0;
    for (let at = labels.firstSubgoal(label); at < labels.firstSubgoal(label + 1); at++) {
      const subgoal = labels.subgoals[at];
      if (!needsTrue(subgoal)) continue;
      if (task.distance(variableOf(subgoal), labels.place(label)) <= NEAR) return 0;
      if (count < MOST_CELLS) cells[count++] = variableOf(subgoal);
    }
    for (let set = 1; set < 1 << count; set++) {
      let least = lowerBounds.horizon + lowerBounds.costFunction.smash;
      for (let index = 0; index < count; index++) {
        if ((set & (1 << index)) === 0) continue;
        for (let link = edges.first(cells[index]); link !== 0; link = edges.next(link)) {
          const edge = edges.value(link);
          const others = soonest[set & ~this.smashedBy(edge, count)];
          const ready = Math.max(others, lowerBounds.at(task.source(edge)));
          least = Math.min(least, ready + lowerBounds.costFunction.costs[task.action(edge)]);
        }
      }
      soonest[set] = least;
    }
    return soonest[(1 << count) - 1];
  }

  /** Which of the first `count` chosen cells an edge smashes, as bits. */
  private smashedBy(edge: number, count: number): number {
    const { task, cells } = this;
    let set = 0;
    for (let at = task.firstLiteral(edge); at < task.firstLiteral(edge + 1); at++) {
      for (let index = 0; index < count; index++) {
        if (task.literals[at] === literalOf(cells[index], RAISES)) set |= 1 << index;
      }
    }
    return set;
  }
}
