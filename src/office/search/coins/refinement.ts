import type { Graph } from "../graph/graph.js";
import { cellOf, needsOpen, smashes } from "../graph/literal.js";
import { replayEdges } from "../graph/replay.js";
import type { CellAbstraction } from "./cell-abstraction.js";

/** The cells that a path needs open or smashes, in order of first use. */
function cellsUsed(graph: Graph, edges: readonly number[]): number[] {
  const used = new Set<number>();
  for (const edge of edges) {
    for (let at = graph.firstLiteral(edge); at < graph.firstLiteral(edge + 1); at++) {
      const literal = graph.literals[at];
      if (needsOpen(literal) || smashes(literal)) used.add(cellOf(literal));
    }
  }
  return [...used];
}

/** Adds to an abstract plan, for each cell that it needs open, a smash on the spot where one fits. */
export function withSmashes(graph: Graph, abstract: readonly number[]): number[] {
  let edges = [...abstract];
  for (const cell of cellsUsed(graph, abstract)) {
    const { failed } = replayEdges(graph, edges);
    if (!failed.includes(cell)) continue;
    const use = edges.findIndex((edge) => cellsUsed(graph, [edge]).includes(cell));
    search: for (let step = use; step >= 0; step--) {
      const place = graph.source(edges[step]);
      if (graph.distance(place, cell) > 8) continue;
      for (let edge = graph.firstEdge(place); edge < graph.expand(place); edge++) {
        if (graph.target(edge) !== place || !replayEdges(graph, [edge]).smashed.has(cell)) continue;
        const longer = edges.toSpliced(step, 0, edge);
        const after = replayEdges(graph, longer).failed;
        if (after.includes(cell) || after.length >= failed.length) continue;
        edges = longer;
        break search;
      }
    }
  }
  return edges;
}

export function refineCells(
  graph: Graph,
  cells: CellAbstraction,
  abstract: readonly number[],
  failed: readonly number[],
): void {
  const used = cellsUsed(graph, abstract);
  const { smashed, failed: unsupported } = replayEdges(graph, abstract);
  const any = (among: Iterable<number>, change: (cell: number) => boolean): boolean =>
    [...among].map(change).includes(true);
  const separate = (cell: number): boolean =>
    any(cells.isModelled(cell) ? smashed : used, (other) => cells.separate(cell, other));
  if (any(new Set(unsupported), separate)) return;
  if (
    any(new Set(failed), (cell) => (cells.isModelled(cell) ? cells.widen(cell) : cells.model(cell)))
  )
    return;
  if (!any(used, (cell) => cells.model(cell))) throw new Error("the abstraction cannot be refined");
}
