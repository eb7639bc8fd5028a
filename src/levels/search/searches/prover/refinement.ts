/** Makes an abstract plan real where that is easy, and refines the abstraction where it is not. */
import type { Task } from "../../task/task.js";
import { variableOf, needsTrue, raises } from "../../task/literal.js";
import { replayEdges } from "../../task/replay.js";
import type { Work } from "../../work.js";
import type { CellAbstraction } from "./cell-abstraction.js";

/** The cells that a path needs open or smashes, in order of first use. */
export function cellsUsed(task: Task, edges: readonly number[]): number[] {
  const literals = edges.flatMap((edge) => [...task.literalsOf(edge)]);
  return [...new Set(literals.filter((it) => needsTrue(it) || raises(it)).map(variableOf))];
}

/** For each cell that an abstract plan needs open and never smashes, it inserts a smash if one fits. */
export function* withSmashes(task: Task, abstract: readonly number[]): Work<readonly number[]> {
  let edges = abstract;
  for (const cell of cellsUsed(task, abstract)) {
    edges = withSmash(task, edges, cell) ?? edges;
    yield edges.length;
  }
  return edges;
}

/** Inserts a smash on the spot, as late as possible, if that leaves fewer faults and none on the cell. */
function withSmash(task: Task, edges: readonly number[], cell: number): number[] | undefined {
  const { failed } = replayEdges(task, edges);
  if (!failed.includes(cell)) return undefined;
  for (
    let step = edges.findIndex((edge) => cellsUsed(task, [edge]).includes(cell));
    step >= 0;
    step--
  ) {
    const place = task.source(edges[step]);
    for (let edge = task.firstEdge(place); edge < task.expand(place); edge++) {
      if (task.target(edge) !== place || !replayEdges(task, [edge]).set.has(cell)) continue;
      const longer = edges.toSpliced(step, 0, edge);
      const after = replayEdges(task, longer).failed;
      if (!after.includes(cell) && after.length < failed.length) return longer;
    }
  }
  return undefined;
}

/** Applies a change to each cell, and returns whether any had an effect. */
export function changeEach(cells: Iterable<number>, change: (cell: number) => boolean): boolean {
  return [...cells].map(change).includes(true);
}

/**
 * Makes the mildest refinement that applies, and returns whether there was one. First it separates
 * cells of which the plan paid for only one. Otherwise it describes better the cells in `failed`,
 * where `withSmashes` could not mend the plan.
 */
export function refineCells(
  task: Task,
  cells: CellAbstraction,
  abstract: readonly number[],
  failed: readonly number[],
): boolean {
  const used = cellsUsed(task, abstract);
  const { set: smashed, failed: unsmashed } = replayEdges(task, abstract);
  const separate = (cell: number): boolean =>
    changeEach(cells.isModelled(cell) ? used.filter((it) => smashed.has(it)) : used, (other) =>
      cells.separate(cell, other),
    );
  const modelled = new Set(failed.filter((cell) => cells.isModelled(cell)));
  const describe = (cell: number): boolean =>
    modelled.has(cell) ? cells.widen(cell) : cells.model(cell);
  return changeEach(new Set(unsmashed), separate) || changeEach(new Set(failed), describe);
}
