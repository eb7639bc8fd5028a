import type { Action } from "../../rules/action.js";
import { holds, sets, variableOf } from "./literal.js";
import type { Changes, Task } from "./task.js";

/**
 * Takes a path of edges with no abstraction. `set` holds the variables that it makes true, in order.
 * `failed` lists each variable that was not as an edge needed it; the path is legal if there is none.
 */
export function replayEdges(
  task: Task,
  edges: readonly number[],
  wasTrue: (variable: number) => boolean = () => false,
): { set: Set<number>; failed: number[] } {
  const set = new Set<number>();
  const failed: number[] = [];
  if (task.changes) return replayChanges(task, task.changes, edges);
  for (const edge of edges) {
    for (let at = task.firstLiteral(edge); at < task.firstLiteral(edge + 1); at++) {
      const literal = task.literals[at];
      const variable = variableOf(literal);
      if (!holds(literal, set.has(variable) || wasTrue(variable))) failed.push(variable);
      if (sets(literal)) set.add(variable);
    }
  }
  return { set, failed };
}

/** It stops at the first edge that cannot be taken, and names that edge's source. */
function replayChanges(
  task: Task,
  changes: Changes,
  edges: readonly number[],
): ReturnType<typeof replayEdges> {
  let values = changes.initial;
  for (const edge of edges) {
    const after = changes.after(edge, values);
    if (!after) return { set: new Set(values), failed: [task.source(edge)] };
    values = after;
  }
  return { set: new Set(values), failed: [] };
}

export function actionsOf(task: Task, edges: readonly number[]): Action[] {
  return edges.flatMap((edge) => task.step(edge) ?? []);
}

/** The actions of a path from the start to the end. Throws unless it is legal and takes every coin. */
export function planOf(task: Task, edges: readonly number[]): Action[] {
  const { set, failed } = replayEdges(task, edges);
  if (failed.length === 0 && task.goals.every((goal) => set.has(goal)))
    return actionsOf(task, edges);
  throw new Error("the search made an illegal plan");
}
