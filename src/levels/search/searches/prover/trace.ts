import { needsTrue, raises, variableOf } from "../../task/literal.js";
import type { Task } from "../../task/task.js";
import type { CellAbstraction } from "./cell-abstraction.js";
import { type Holes, paid, smashed } from "./holes.js";
import { EDGE, HOLES, type LabelGraph, NO_LABEL, OWN_HOLES, PARENT, TWIN } from "./label-graph.js";

export interface AbstractPlan {
  readonly edges: readonly number[];
  /** For each merge at which that was so, the marks that it needs and has only from the other side. */
  readonly borrowed: readonly (readonly number[])[];
}

/** Goes back from a label. At each merge it takes the side that has more of the marks that the rest needs. */
export function trace(
  task: Task,
  cells: CellAbstraction,
  labels: LabelGraph,
  holes: Holes,
  last: number,
): AbstractPlan {
  const edges: number[] = [];
  const borrowed: number[][] = [];
  const needed = new Set<number>();
  const lackOf = (marks: number): number[] => [...needed].filter((it) => !holes.has(marks, it));
  const goBack = (edge: number): void => {
    edges.push(edge);
    for (const cell of cells.dueAt(edge)) needed.add(paid(cell));
    for (const literal of task.literalsOf(edge)) {
      if (raises(literal)) needed.delete(smashed(variableOf(literal)));
      if (needsTrue(literal)) needed.add(smashed(variableOf(literal)));
    }
  };
  for (let label = last; labels.get(label, PARENT) !== NO_LABEL;) {
    const twin = labels.get(label, TWIN);
    const ownLack = lackOf(labels.get(label, OWN_HOLES));
    const twinLack = lackOf(labels.get(twin, HOLES));
    const isTwinBetter = twin !== NO_LABEL && twinLack.length <= ownLack.length;
    const lack = isTwinBetter ? twinLack : ownLack;
    if (lack.length > 0) borrowed.push(lack);
    if (!isTwinBetter) goBack(labels.get(label, EDGE));
    label = isTwinBetter ? twin : labels.get(label, PARENT);
    for (const mark of lackOf(labels.get(label, HOLES))) needed.delete(mark);
  }
  return { edges: edges.reverse(), borrowed };
}
