import type { Graph } from "./graph.js";
import { cellOf, needsOpen, smashes } from "./literal.js";

/**
 * Takes a path of edges with no abstraction. `failed` lists, in order, each cell that was not as an
 * edge needed it; the path is legal if there is none.
 */
export function replayEdges(
  graph: Graph,
  edges: readonly number[],
  smashedBefore: (cell: number) => boolean = () => false,
): { smashed: Set<number>; failed: number[] } {
  const smashed = new Set<number>();
  const failed: number[] = [];
  for (const edge of edges) {
    for (let at = graph.firstLiteral(edge); at < graph.firstLiteral(edge + 1); at++) {
      const literal = graph.literals[at];
      const cell = cellOf(literal);
      if (needsOpen(literal) !== (smashed.has(cell) || smashedBefore(cell))) failed.push(cell);
      if (smashes(literal)) smashed.add(cell);
    }
  }
  return { smashed, failed };
}
