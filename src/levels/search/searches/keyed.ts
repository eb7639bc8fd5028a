/** The searches for a task with keys. */
import { BestFirst } from "../engines/best-first.js";
import { Regions } from "../engines/regions/regions.js";
import { Stages } from "../engines/regions/stages.js";
import { edgesTo } from "../engines/regions/way.js";
import { TourBound } from "../heuristics/tour-bound.js";
import type { Limit } from "../plans.js";
import type { Run } from "../run.js";
import type { Memory } from "../stores/memory.js";
import { planOf } from "../task/replay.js";
import { END, START, type Task } from "../task/task.js";
import type { Work } from "../work.js";
import { searchUnderEachLimit } from "./uniform-cost.js";

/** The table of the tour bound doubles with each stop. */
const MOST_STOPS = 14;

/** Finds a plan, whatever its effort and chance, or proves that there is none. */
export function* anyWayOut({ task, ledger }: Run, memory: Memory): Work {
  const stages = yield* Stages.of(task, memory);
  const { regions } = stages;
  const last =
    regions.relaxedReach().regions.has(END) &&
    (yield* stages.wayOut(regions.of[START], regions.keys.initial));
  if (last) ledger.offer(planOf(task, yield* edgesTo(stages, last)));
  else ledger.refute();
}

/**
 * A* whose heuristic is the shortest tour of some landmarks, with every door open. A landmark is a coin,
 * or an item, lock or switch without which even the relaxed task has no plan. Every plan visits them all.
 */
export function* tourOfLandmarks(run: Run, memory: Memory): Work {
  const { task } = run;
  const regions = yield* Regions.of(task);
  const landmarks = [...task.goals];
  for (const variable of regions.keys.namesOf.keys()) {
    if (!regions.relaxedReach(variable).regions.has(END)) landmarks.push(variable);
    yield 16 * regions.passages.length;
  }
  const bound = yield* TourBound.of(task, memory, landmarks);
  const spacing = Math.ceil(landmarks.length / MOST_STOPS);
  for (const [index, landmark] of landmarks.entries())
    if (index % spacing === 0) yield* bound.add(landmark);
  yield* searchUnderEachLimit(run, memory, (part, limit) =>
    new TourSearch(task, part, limit, bound).start(bound.goals),
  );
}

class TourSearch extends BestFirst {
  constructor(
    task: Task,
    memory: Memory,
    limit: Limit,
    private readonly bound: TourBound,
  ) {
    super(task, memory, limit);
  }

  protected override keyOf(node: number): number {
    return this.effort(node) + this.bound.estimate(this.place(node), this.sets, this.left(node));
  }
}
