import { type Task, START } from "../../task/task.js";
import { variableOf, needsTrue, raises } from "../../task/literal.js";

/** The column of a literal that holds in every state: one that takes, or needs false what no edge raises. */
export const ALWAYS = 0;

/**
 * Numbers the facts of a whole, pruned task for a table of pairs. A cell that some edge smashes has
 * two columns: an even one for whole, and the next for open. Each column is also a row, and the rows
 * of the places come after those.
 */
export class PairIndex {
  readonly rows: number;
  readonly columns: number;
  readonly liveEdges: number = 0;
  private readonly indices: Int32Array;

  constructor(task: Task) {
    const isUsed = new Set([START]);
    for (let edge = 0; edge < task.edgeCount; edge++) {
      if (task.isPruned(edge)) continue;
      this.liveEdges++;
      isUsed.add(task.target(edge));
      for (let at = task.firstLiteral(edge); at < task.firstLiteral(edge + 1); at++)
        if (raises(task.literals[at])) isUsed.add(variableOf(task.literals[at]));
    }
    this.indices = task.memory.ints(task.factCount);
    this.columns = ALWAYS + 2;
    for (const fact of isUsed) {
      if (!task.isVariable(fact)) continue;
      this.indices[fact] = this.columns;
      this.columns += 2;
    }
    this.rows = this.columns;
    for (const fact of isUsed) if (!task.isVariable(fact)) this.indices[fact] = this.rows++;
  }

  rowOf(place: number): number {
    return this.indices[place];
  }

  /** The column of a literal's precondition. */
  columnOf(literal: number): number {
    return this.indices[variableOf(literal)] + (needsTrue(literal) ? 1 : 0);
  }
}
