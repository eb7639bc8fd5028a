import { ParetoSearch } from "../engines/regression/pareto.js";
import { chordMultiplier } from "../heuristics/multipliers.js";
import { allows, asSafeAs, type Plan } from "../plans.js";
import type { Run } from "../run.js";
import type { Memory } from "../stores/memory.js";
import { planOf, replayEdges } from "../task/replay.js";
import { END } from "../task/task.js";
import { SLICE, type Work } from "../work.js";
import { isSurelySafest } from "./products.js";

/** Each multiplier makes every label slower to evaluate, so more than these do not pay. */
const MOST_MULTIPLIERS = 16;

/**
 * Finds the plan of least effort within a limit on risk that binds: a resource-constrained shortest
 * path. It runs the Pareto search, and whenever that has worked as long as a sweep takes, it sweeps
 * with one more Lagrange multiplier to tighten the bound. A plan that fails its replay refines the
 * abstraction and restarts the search. When the limit gets stricter, the search goes on where it was.
 */
export function* constrained(run: Run, memory: Memory): Work {
  const { task, ledger, sweeps, aim } = run;
  const top = yield* groundEnough(run);
  const sweepWork = sweeps.easiest?.sweep.work ?? 0;
  const multipliers = new Set<number>();
  const start = (): ParetoSearch =>
    new ParetoSearch(task, memory, sweeps.abstraction, sweeps.bounds);
  for (let search = start(), work = 0; ; work += SLICE) {
    if (top && !allows(ledger.limit, top.chance)) return ledger.refute();
    // A frontier needs dearer plans later, up to the safest.
    const dearest = aim === "cheapest" ? ledger.best : top && ledger.bestWithin(asSafeAs(top));
    search.restrict(ledger.limit, dearest?.effort ?? Infinity);
    const edges = search.runSlice(ledger.upperBound);
    ledger.raise(search.lowerBound());
    const failed = edges ? replayEdges(task, edges).failed : [];
    if (failed.length > 0) {
      sweeps.abstraction.refine(failed);
      memory.free();
      search = start();
    } else if (edges) ledger.offer(planOf(task, edges));
    yield SLICE;
    if (work < sweepWork || multipliers.size === MOST_MULTIPLIERS) continue;
    work = 0;
    const multiplier = sweeps.nextMultiplier ?? chordMultiplier(ledger.plans, ledger.limit);
    sweeps.nextMultiplier = undefined;
    if (multiplier === undefined || multipliers.has(multiplier)) continue;
    multipliers.add(multiplier);
    yield* sweeps.cheapestAt(multiplier);
  }
}

/**
 * Regression sees only the edges that are grounded, so this sweeps on over every plan that could be
 * an answer. For a frontier, it returns the plan that is proven the safest, if one is.
 */
function* groundEnough({ task, ledger, sweeps, aim }: Run): Work<Plan | undefined> {
  const { easiest, safest } = sweeps;
  const known = aim === "cheapest" ? ledger.best : safest?.plan;
  if (known && easiest) yield* easiest.sweep.run(known.effort, "at the horizon");
  if (!safest || (aim === "cheapest" && known)) return undefined;
  const { plan, sweep } = safest;
  const top = asSafeAs(plan);
  if (aim === "safest" && allows(ledger.limit, plan.chance)) ledger.tighten(top);
  if (known && (yield* isSurelySafest(plan, sweep.lowerBounds.at(END), task.actions))) return plan;
  yield* sweep.run(known ? top.risk : ledger.limit.risk, "at the horizon");
  return undefined;
}
