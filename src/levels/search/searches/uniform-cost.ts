import { BestFirst } from "../engines/best-first.js";
import type { Limit } from "../plans.js";
import type { Run } from "../run.js";
import type { Memory } from "../stores/memory.js";
import { planOf } from "../task/replay.js";
import { until, within, type Work } from "../work.js";

/** About 30,000 states. */
const MOST_WORK = 75_000;

/** Uniform-cost search over whole states and exact chances. It settles any task, given the time. */
export function uniformCost(run: Run, memory: Memory): Work {
  return searchUnderEachLimit(run, memory, (part, limit) =>
    new BestFirst(run.task, part, limit).start(),
  );
}

/** Runs an optimal search, and starts it again whenever the ledger's limit changes. */
export function* searchUnderEachLimit(
  { task, ledger }: Run,
  memory: Memory,
  start: (memory: Memory, limit: Limit) => BestFirst,
): Work {
  for (;;) {
    const { limit } = ledger;
    const search = (part: Memory): Work<number[] | undefined> =>
      start(part, limit).firstPlan(ledger);
    const edges = yield* until(() => ledger.limit !== limit, memory.lend(search));
    if (edges) ledger.offer(planOf(task, edges));
    yield 0;
  }
}

/**
 * The same for a while, whatever the chance. It cannot finish in open rubble, but it is the quickest
 * proof that an escapee who is shut in with a dozen smashable cells stays shut in.
 */
export function* exhaust({ task, ledger }: Run, memory: Memory): Work {
  const edges = yield* within(MOST_WORK, new BestFirst(task, memory).start().firstPlan(ledger));
  if (edges) ledger.offer(planOf(task, edges));
}
