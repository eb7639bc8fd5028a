import { takes } from "../task/literal.js";
import type { Task } from "../task/task.js";
import { wholeEffort } from "./cost-function.js";

/**
 * A lower bound on the effort of a whole task, by uniform cost partitioning. Each edge's effort is shared
 * among the goals that it takes, and each goal costs at least its least share.
 */
export function goalCountBound(task: Task): number {
  if (task.goals.length === 0) return 0;
  const shares = new Map<number, number>();
  for (let edge = 0; edge < task.edgeCount; edge++) {
    if (task.isPruned(edge) || task.firstLiteral(edge) === task.firstLiteral(edge + 1)) continue;
    const goals = task.variablesWith(edge, takes);
    for (const goal of goals)
      shares.set(goal, Math.min(shares.get(goal) ?? Infinity, task.effort(edge) / goals.length));
  }
  return wholeEffort(task.goals.reduce((sum, goal) => sum + (shares.get(goal) ?? Infinity), 0));
}
