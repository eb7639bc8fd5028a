/** Makes an abstract plan real where that is easy, and refines the abstraction where it is not. */
import type { Task } from "../../task/task.js";
import { variableOf, needsFalse, needsTrue, raises } from "../../task/literal.js";
import { replayEdges } from "../../task/replay.js";
import type { Work } from "../../work.js";
import type { CellAbstraction } from "./cell-abstraction.js";
import type { AbstractPlan } from "./trace.js";

/** Each group may double the labels, so one plan adds only so many. */
const MOST_GROUPS = 3;

/** The cells that a path needs open or smashes, in order of first use. */
function cellsUsed(task: Task, edges: readonly number[]): number[] {
  const literals = edges.flatMap((edge) => [...task.literalsOf(edge)]);
  return [...new Set(literals.filter((it) => needsTrue(it) || raises(it)).map(variableOf))];
}

/** For each cell that an abstract plan needs open and never smashes, it inserts a smash if one fits. */
export function* withSmashes(task: Task, abstract: readonly number[]): Work<readonly number[]> {
  let edges = withoutIdleSmashes(task, abstract);
  for (const cell of cellsUsed(task, edges)) {
    edges = withSmash(task, edges, cell) ?? edges;
    yield edges.length;
  }
  return edges;
}

/** Leaves out each smash on the spot whose cells no later edge needs open. */
function withoutIdleSmashes(task: Task, edges: readonly number[]): readonly number[] {
  const needed = new Set<number>();
  const isKept = (edge: number): boolean => {
    const literals = [...task.literalsOf(edge)];
    const isIdle =
      task.source(edge) === task.target(edge) &&
      literals.some(raises) &&
      !literals.some((it) => raises(it) && needed.has(variableOf(it)));
    if (!isIdle) for (const it of literals.filter(needsTrue)) needed.add(variableOf(it));
    return !isIdle;
  };
  return edges.toReversed().filter(isKept).reverse();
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

/** The places of a path from where it smashes a cell to where it next needs that cell whole. */
function placesUntilMisused(task: Task, edges: readonly number[], cell: number): number[] {
  const uses = (edge: number, test: (literal: number) => boolean): boolean =>
    task.literalsOf(edge).some((it) => variableOf(it) === cell && test(it));
  const first = edges.findIndex((edge) => uses(edge, raises));
  const last = edges.findIndex((edge, at) => at > first && uses(edge, needsFalse));
  return first < 0 || last < 0 ? [] : edges.slice(first, last).map((edge) => task.target(edge));
}

/** Applies a change to each item, and returns whether any had an effect. */
function changeEach<Item>(items: Iterable<Item>, change: (item: Item) => boolean): boolean {
  return [...items].map(change).includes(true);
}

/** Describes better the cells at which `withSmashes` could not mend a plan. Returns whether that is new. */
export function describeFailed(
  task: Task,
  cells: CellAbstraction,
  { edges }: AbstractPlan,
  failed: Iterable<number>,
): boolean {
  const modelled = new Set([...failed].filter((cell) => cells.isModelled(cell)));
  return changeEach(new Set(failed), (cell) =>
    modelled.has(cell)
      ? cells.widen(cell, placesUntilMisused(task, edges, cell))
      : cells.model(cell),
  );
}

/** For a plan that has profited from merges, or that is legal once mended but dearer or riskier than it seemed. */
export function tighten(task: Task, cells: CellAbstraction, plan: AbstractPlan): boolean {
  const spacing = Math.ceil(plan.borrowed.length / MOST_GROUPS);
  const groups = plan.borrowed.filter((_, at) => at % spacing === 0);
  return (
    changeEach(groups, (marks) => cells.group(marks)) ||
    describeFailed(task, cells, plan, cellsUsed(task, plan.edges))
  );
}
