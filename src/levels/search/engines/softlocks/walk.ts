import { EMPTY_SET, type Sets } from "../../states/sets.js";
import type { Memory } from "../../stores/memory.js";
import { holds, raises, variableOf } from "../../task/literal.js";
import { START, type Task } from "../../task/task.js";
import type { Trait } from "../../task/traits.js";
import { BestFirst, NO_NODE } from "../best-first.js";

/**
 * Uniform-cost search that ends nowhere, and tracks only some of the goals. A node's memo holds those
 * that are left. It dominates one with fewer left, as it can do all the same and is no safer.
 */
export class Walk extends BestFirst {
  static readonly ASSUMES: readonly Trait[] = ["inert goals"];

  constructor(
    task: Task,
    memory: Memory,
    sets: Sets,
    tracked: readonly number[],
    /** If given, each other cell is whatever an edge needs. */
    private readonly cells?: ReadonlySet<number>,
  ) {
    super(task, memory, undefined, sets);
    this.add(NO_NODE, -1, EMPTY_SET, EMPTY_SET, sets.of(tracked), 0);
  }

  protected override follow(node: number, edge: number): void {
    const { task } = this;
    if (task.target(edge) < START) return;
    const set = this.after(this.set(node), edge);
    const effort = this.effort(node) + task.effort(edge);
    if (set >= 0)
      this.add(node, edge, set, EMPTY_SET, this.leftAfter(this.memo(node), edge), effort);
  }

  private after(before: number, edge: number): number {
    const { task, sets, cells } = this;
    if (!cells) return sets.after(before, task, edge);
    let set = before;
    for (let at = task.firstLiteral(edge); at < task.firstLiteral(edge + 1); at++) {
      const [literal, cell] = [task.literals[at], variableOf(task.literals[at])];
      if (!cells.has(cell)) continue;
      if (!holds(literal, sets.has(before, cell))) return -1;
      if (raises(literal)) set = sets.with(set, cell);
    }
    return set;
  }

  protected override isAsGood(left: number, other: number): boolean {
    return left === other || this.sets.list(other).every((goal) => this.sets.has(left, goal));
  }
}
