import { findMutexes } from "../heuristics/pairs/pair-search.js";
import { placesOfGoals, pruneUseless } from "../heuristics/reach.js";
import type { Run } from "../run.js";
import type { Memory } from "../stores/memory.js";
import { END } from "../task/task.js";
import type { Work } from "../work.js";

/** Grounds the whole task, and prunes the edges that reachability shows to be in no plan. */
export function* ground({ task, ledger }: Run, memory: Memory): Work {
  yield* pruneUseless(task, memory);
  const isLost = [...placesOfGoals(task).values()].some((places) => places.length === 0);
  if (isLost || task.firstInto(END) < 0) ledger.refute();
}

/** Then prunes those that mutexes show to be in none. */
export function* prune(run: Run, memory: Memory): Work {
  const { task } = run;
  const mutexes = yield* findMutexes(task);
  if (mutexes && task.prune((edge) => mutexes.isEnabled(edge))) yield* ground(run, memory);
  task.mutexes = mutexes;
}
