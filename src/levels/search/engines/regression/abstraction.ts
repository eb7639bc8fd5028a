import type { Task } from "../../task/task.js";
import { variableOf, needsTrue } from "../../task/literal.js";

/**
 * Which subgoals a label keeps as it is regressed. Dropping one is a relaxation: it lets more labels
 * through and lets more of them dominate each other, so a lower bound stays a lower bound.
 *
 * A plan found under an abstraction may be illegal, so it is replayed. If it fails, the abstraction
 * is refined and the search repeated: counterexample-guided abstraction refinement (CEGAR).
 */
export interface Abstraction {
  keeps(subgoal: number, place: number): boolean;
  /**
   * Keeps more about the cells on which a replay failed, given in the order of the plan. After
   * finitely many refinements that plan cannot be found again.
   */
  refine(failed: readonly number[]): void;
}

/** Keeps every subgoal that a cell is open, and that a cell is whole only within a radius of it. */
export class RadiusAbstraction implements Abstraction {
  /** For each cell, how much refinement has added to its radius. */
  private extra: Int32Array;

  constructor(
    private readonly task: Task,
    private readonly radius: number,
  ) {
    this.extra = task.memory.ints(16);
  }

  keeps(subgoal: number, place: number): boolean {
    if (needsTrue(subgoal)) return true;
    const cell = variableOf(subgoal);
    const radius = this.radius + (cell < this.extra.length ? this.extra[cell] : 0);
    return this.task.distance(cell, place) <= radius;
  }

  refine(failed: readonly number[]): void {
    for (const cell of new Set(failed)) {
      if (cell >= this.extra.length) this.extra = this.task.memory.grow(this.extra, cell + 1);
      this.extra[cell] = Math.min(2 * this.extra[cell] + 2, this.task.map.cells.length);
    }
  }
}

/**
 * A projection: it keeps the subgoals on a pattern of cells, at any distance, and no others. The
 * pattern starts empty. An unreachable place is mostly so because of two or three cells near it. A
 * projection proves that in few labels, where full subgoals would try every way through the rubble.
 */
export class Projection implements Abstraction {
  private readonly pattern = new Set<number>();

  keeps(subgoal: number): boolean {
    return this.pattern.has(variableOf(subgoal));
  }

  /**
   * Adds the last new cell that failed, which is the nearest to the place being searched for. A cell
   * of the pattern can fail too, where a mutex that the plan breaks let a label drop its subgoal.
   */
  refine(failed: readonly number[]): void {
    const cell = failed.findLast((it) => !this.pattern.has(it));
    if (cell !== undefined) this.pattern.add(cell);
  }
}
