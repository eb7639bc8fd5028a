import { pruneUseless } from "../heuristics/reach.js";
import type { Run } from "../run.js";
import type { Memory } from "../stores/memory.js";
import { taskOf } from "../task/task-of.js";
import { within, type Work } from "../work.js";
import { greedyPlan } from "./greedy.js";

/**
 * Tries to prove from at most two coins, on which the planner failed, that there is no plan. Every plan
 * takes them in one order or the other, and then ends. So there is none if a complete search fails for both.
 */
export function* refuteSuspects({ puzzle, task, ledger, hints }: Run, memory: Memory): Work {
  function* hasNoPlan(waypoints: readonly number[], part: Memory): Work<boolean> {
    const view = taskOf(puzzle, part, { waypoints });
    yield* pruneUseless(view, part);
    return (yield* greedyPlan(view, part)) === undefined;
  }
  for (let suspects; (suspects = hints.suspects); yield 0) {
    const cells = suspects.goals.map((goal) => task.cellIndex(goal));
    let isProof: boolean | undefined = true;
    for (const order of cells.length < 2 ? [cells] : [cells, cells.toReversed()])
      isProof &&= yield* within(suspects.work, memory.lend(hasNoPlan.bind(null, order)));
    if (isProof) return ledger.refute();
    if (hints.suspects === suspects) hints.suspects = undefined;
  }
}
