/** Makes an abstract plan real where that is easy, and refines the abstraction where it is not. */
import type { Graph } from "../graph/graph.js";
import { cellOf, needsOpen, smashes } from "../graph/literal.js";
import { replayEdges } from "../graph/replay.js";
import type { Task } from "../task.js";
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

/** For each cell that an abstract plan needs open and never smashes, it inserts a smash if one fits. */
export function* withSmashes(graph: Graph, abstract: readonly number[]): Task<readonly number[]> {
  let edges = abstract;
  for (const cell of cellsUsed(graph, abstract)) {
    edges = withSmash(graph, edges, cell) ?? edges;
    yield edges.length;
  }
  return edges;
}

/** Inserts a smash on the spot, as late as possible, if that leaves fewer faults and none on the cell. */
function withSmash(graph: Graph, edges: readonly number[], cell: number): number[] | undefined {
  const { failed } = replayEdges(graph, edges);
  if (!failed.includes(cell)) return undefined;
  for (
    let step = edges.findIndex((edge) => cellsUsed(graph, [edge]).includes(cell));
    step >= 0;
    step--
  ) {
    const place = graph.source(edges[step]);
    for (let edge = graph.firstEdge(place); edge < graph.expand(place); edge++) {
      if (graph.target(edge) !== place || !replayEdges(graph, [edge]).smashed.has(cell)) continue;
      const longer = edges.toSpliced(step, 0, edge);
      const after = replayEdges(graph, longer).failed;
      if (!after.includes(cell) && after.length < failed.length) return longer;
    }
  }
  return undefined;
}

/** Applies a change to each cell, and returns whether any had an effect. */
function changeEach(cells: Iterable<number>, change: (cell: number) => boolean): boolean {
  return [...cells].map(change).includes(true);
}

/**
 * Makes the mildest refinement that applies, and returns whether there was one. First it separates
 * cells of which the plan paid for only one. Otherwise it describes better the cells in `failed`,
 * where `withSmashes` could not mend the plan.
 */
export function refineCells(
  graph: Graph,
  cells: CellAbstraction,
  abstract: readonly number[],
  failed: readonly number[],
): boolean {
  const used = cellsUsed(graph, abstract);
  const { smashed, failed: unsmashed } = replayEdges(graph, abstract);
  const separate = (cell: number): boolean =>
    changeEach(cells.isModelled(cell) ? smashed : used, (other) => cells.separate(cell, other));
  const modelled = new Set(failed.filter((cell) => cells.isModelled(cell)));
  const describe = (cell: number): boolean =>
    modelled.has(cell) ? cells.widen(cell) : cells.model(cell);
  return changeEach(new Set(unsmashed), separate) || changeEach(new Set(failed), describe);
}

/** For a plan that is legal once mended, but dearer or riskier than it seemed. */
export function modelCellsUsed(
  graph: Graph,
  cells: CellAbstraction,
  abstract: readonly number[],
): boolean {
  return changeEach(cellsUsed(graph, abstract), (cell) => cells.model(cell));
}
