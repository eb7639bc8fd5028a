/** The searches for a task with keys. */
import { SMASHABLE } from "../../rules/cell-kinds.js";
import { BestFirst } from "../engines/best-first.js";
import { Guide } from "../engines/guide.js";
import { Regions } from "../engines/regions/regions.js";
import { Stages } from "../engines/regions/stages.js";
import { edgesTo } from "../engines/regions/way.js";
import { TourBound } from "../heuristics/tour-bound.js";
import type { Limit } from "../plans.js";
import type { Run } from "../run.js";
import type { Memory } from "../stores/memory.js";
import type { LevelTask } from "../task/level-task.js";
import { planOf } from "../task/replay.js";
import { END, START, type Task } from "../task/task.js";
import { inTurns, type Work } from "../work.js";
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
 * The shortest tour of some landmarks, with every door open. A landmark is a coin, or an item, lock or
 * switch without which even the relaxed task has no plan. Every plan visits them all.
 */
export function* landmarkBound(task: LevelTask, memory: Memory): Work<TourBound> {
  const regions = yield* Regions.of(task);
  const landmarks = [...task.goals];
  for (const variable of regions.keys.namesOf.keys()) {
    if (!regions.relaxedReach(variable).regions.has(END)) landmarks.push(variable);
    yield regions.passages.length / 2;
  }
  const bound = yield* TourBound.of(task, memory, landmarks);
  // Coins go first. A door soon stops a hero who passes by its key, but nothing stops one who passes by a coin.
  for (const stops of [task.goals, landmarks.slice(task.goals.length)]) {
    const room = MOST_STOPS - bound.goals.length;
    const spacing = Math.ceil(stops.length / room);
    for (const [index, stop] of stops.entries())
      if (room > 0 && index % spacing === 0) yield* bound.add(stop);
  }
  return bound;
}

/** A* with that bound. It drowns among smashable cells, so there it takes turns with a guide, which ignores most. */
export function* tourOfLandmarks(run: Run, memory: Memory): Work {
  const { task, ledger } = run;
  const bound = yield* landmarkBound(task, memory);
  const plain = searchUnderEachLimit(run, memory, (part, limit) =>
    new TourSearch(task, part, limit, bound).start(bound.goals),
  );
  const guided = memory.lend((part) => new Guide(task, part, bound).settle(task.map, ledger));
  const guideShare = task.map.cells.includes(SMASHABLE) ? 4 : 0;
  yield* inTurns([
    { work: plain, share: () => 1 },
    { work: guided, share: () => guideShare },
  ]);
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
