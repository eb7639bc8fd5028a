import { findMutexes } from "../heuristics/pairs/pair-search.js";
import { pruneUseless, reach } from "../heuristics/reach.js";
import type { Run } from "../run.js";
import type { Memory } from "../stores/memory.js";
import { END } from "../task/task.js";
import type { Work } from "../work.js";

/** Grounds the whole task, and prunes the edges that reachability and mutexes show to be in no plan. */
export function* prune({ task, ledger }: Run, memory: Memory): Work {
  yield* pruneUseless(task, memory);
  const mutexes = yield* findMutexes(task);
  if (mutexes && task.prune((edge) => mutexes.isEnabled(edge))) yield* pruneUseless(task, memory);
  task.mutexes = mutexes;
  const { facts } = yield* reach(task, memory);
  if ([END, ...task.goals].some((fact) => !facts[fact])) ledger.refute();
}
