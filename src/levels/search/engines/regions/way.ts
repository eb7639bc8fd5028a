/** Turns a search of stages into edges, without the errands that its end does not need. */
import type { Values } from "../../task/keys.js";
import { needsTrue, raises, variableOf } from "../../task/literal.js";
import { CELL_LAYER, END, START } from "../../task/task.js";
import { within, type Work } from "../../work.js";
import type { Passage } from "./regions.js";
import type { Stages, Visit } from "./stages.js";

/** Whether a way may end in a region with these values. */
export type Accepts = (region: number, values: Values) => Work<boolean>;

/** To drop errands only shortens a way, so it stops after this much work. */
const DROPPING_WORK = 100_000;

interface Way {
  readonly passages: Passage[];
  readonly values: Set<number>;
  region: number;
}

/** The edges to the state of a visit or, without `accepts`, on to the end. */
export function* edgesTo(stages: Stages, last: Visit, accepts?: Accepts): Work<number[]> {
  let errands: Passage[] = [];
  for (let visit: Visit | undefined = last; visit; visit = visit.parent)
    errands = [...visit.passages, ...errands];
  const wayFor = (list: readonly Passage[]): Way => {
    const { of, keys } = stages.regions;
    const way: Way = { passages: [], values: new Set(keys.initial), region: of[START] };
    // One that cannot be done is left out. That happens where the last coin ends the level on the way.
    for (const errand of list)
      if (walk(stages, way, errand.from) && stages.regions.task.allows(errand.edge, way.values))
        pass(stages, way, errand);
    if (!accepts) walk(stages, way, END);
    return way;
  };
  let best = wayFor(errands);
  function* tryWith(fewer: Passage[]): Work {
    const way = wayFor(fewer);
    yield 1 + 4 * way.passages.length;
    if (accepts ? yield* accepts(way.region, way.values) : way.region === END)
      [errands, best] = [fewer, way];
  }
  function* dropRuns(): Work {
    for (let length = errands.length; length > 0; length >>= 1)
      for (let end = errands.length; end >= length; end -= length)
        yield* tryWith(errands.toSpliced(end - length, length));
  }
  // Most needless errands smash a cell that the way never goes through.
  const { task } = stages.regions;
  const used = new Set(
    best.passages.flatMap((it) => it.literals.filter(needsTrue).map(variableOf)),
  );
  const isIdle = (it: number): boolean =>
    raises(it) && task.layer(variableOf(it)) === CELL_LAYER && !used.has(variableOf(it));
  yield* tryWith(errands.filter(({ literals }) => !literals.some(isIdle)));
  yield* within(DROPPING_WORK, dropRuns());
  return yield* stages.regions.edgesAlong(best.passages);
}

/** Goes to a region without a change if it can, and else with good ones. Returns whether it got there. */
function walk(stages: Stages, way: Way, goal: number): boolean {
  const { regions, harm } = stages;
  for (const effects of [["none"], ["none", "good"]]) {
    const passes = (it: Passage): boolean =>
      regions.task.allows(it.edge, way.values) && effects.includes(harm.effectOf(it, way.values));
    const via = regions.flood(way.region, passes, goal);
    if (!via.has(goal)) continue;
    const passages: Passage[] = [];
    for (let passage = via.get(goal); passage; passage = via.get(passage.from))
      passages.unshift(passage);
    for (const passage of passages) {
      if (!regions.task.allows(passage.edge, way.values)) return false;
      pass(stages, way, passage);
    }
    return true;
  }
  return false;
}

function pass({ regions }: Stages, way: Way, passage: Passage): void {
  regions.keys.apply(passage.edge, way.values);
  way.passages.push(passage);
  way.region = passage.to;
}
