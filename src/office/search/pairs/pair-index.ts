import { type Graph, START } from "../graph/graph.js";
import { cellOf, needsOpen, smashes } from "../graph/literal.js";

/** The column of every cell that must be whole and that no edge smashes. It holds in every state. */
export const ALWAYS = 0;

/**
 * Numbers the facts of a whole, pruned graph for a table of pairs. A cell that some edge smashes has
 * two columns: an even one for whole, and the next for open. Each column is also a row, and the rows
 * of the places come after those.
 */
export class PairIndex {
  readonly rows: number;
  readonly columns: number;
  readonly liveEdges: number = 0;
  private readonly indices: Int32Array;

  constructor(graph: Graph) {
    const isUsed = new Set([START]);
    for (let edge = 0; edge < graph.edgeCount; edge++) {
      if (graph.isPruned(edge)) continue;
      this.liveEdges++;
      isUsed.add(graph.target(edge));
      for (let at = graph.firstLiteral(edge); at < graph.firstLiteral(edge + 1); at++)
        if (smashes(graph.literals[at])) isUsed.add(cellOf(graph.literals[at]));
    }
    this.indices = graph.memory.ints(graph.factCount);
    this.columns = ALWAYS + 2;
    for (const fact of isUsed) {
      if (!graph.isCell(fact)) continue;
      this.indices[fact] = this.columns;
      this.columns += 2;
    }
    this.rows = this.columns;
    for (const fact of isUsed) if (!graph.isCell(fact)) this.indices[fact] = this.rows++;
  }

  rowOf(place: number): number {
    return this.indices[place];
  }

  /** The column of a literal's precondition. */
  columnOf(literal: number): number {
    return this.indices[cellOf(literal)] + (needsOpen(literal) ? 1 : 0);
  }
}
