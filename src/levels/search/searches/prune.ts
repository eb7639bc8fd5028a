import { goalCountBound } from "../heuristics/goal-count.js";
import { findMutexes } from "../heuristics/pairs/pair-search.js";
import { pruneUseless } from "../heuristics/reach.js";
import type { Run } from "../run.js";
import type { Memory } from "../stores/memory.js";
import { END, type Task } from "../task/task.js";
import type { Work } from "../work.js";

/** Grounds the whole task, and prunes the edges that reachability shows to be in no plan. */
export function* ground({ task, ledger }: Run, memory: Memory): Work {
  yield* pruneUseless(task, memory);
  const least = task.firstInto(END) < 0 ? Infinity : goalCountBound(task);
  if (least === Infinity) ledger.refute();
  else ledger.raise(least);
}

/** Then prunes those that mutexes show to be in none. */
export function* prune(run: Run, memory: Memory): Work {
  const { task } = run;
  if (task.goals.length > 0 && !canSmash(task)) return;
  const mutexes = yield* findMutexes(task);
  if (mutexes && task.prune((edge) => mutexes.isEnabled(edge))) yield* ground(run, memory);
  task.mutexes = mutexes;
}

export function canSmash(task: Task): boolean {
  for (let edge = 0; edge < task.edgeCount; edge++)
    if (!task.isPruned(edge) && task.actions[task.action(edge)].smashes.length > 0) return true;
  return false;
}
