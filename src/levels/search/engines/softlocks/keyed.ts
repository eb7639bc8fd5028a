/** The search for softlocks in a task with keys. */
import type { Action } from "../../../rules/action.js";
import { effortOf } from "../../../rules/replay.js";
import type { Values } from "../../task/keys.js";
import type { LevelTask } from "../../task/level-task.js";
import { flips, literalOf, needsTrue, raises, sets, TRUE, variableOf } from "../../task/literal.js";
import { actionsOf } from "../../task/replay.js";
import { START } from "../../task/task.js";
import { SLICE, within, type Work } from "../../work.js";
import { BestFirst, NO_NODE } from "../best-first.js";
import type { Passage } from "../regions/regions.js";
import { type Doubt, irreversibleFrom } from "../regions/reversible.js";
import { type Stage, Stages, type Visit } from "../regions/stages.js";
import { leastSupportsOf } from "../regions/supports.js";
import { hasSurplus } from "../regions/surplus.js";
import { edgesTo } from "../regions/way.js";

/** Whether a state can be a softlock. */
export type Judged = (place: number, values: Iterable<number>) => boolean;

/** For all the probes together. */
const PROBE_WORK = 400_000;
const SUPPORT_WORK = 2_000_000;

/** What the search fills in as it goes. */
export interface Found {
  plan: readonly Action[] | null;
  readonly cells: Uint8Array;
  labels: number;
}

/**
 * A search of the stages decides whether there is a softlock. Only if there is one does uniform-cost
 * search visit the states one by one, for the cheapest. Without `isJudged`, any state can be a softlock.
 */
export function* findKeyedSoftlocks(
  task: LevelTask,
  isJudged: Judged | undefined,
  everywhere: boolean,
  found: Found,
): Work {
  const stages = yield* Stages.of(task, task.memory);
  const { regions } = stages;
  const last = yield* stuckStage(stages, isJudged, found);
  if (!last) return;

  const note = (edges: readonly number[]): void => {
    const plan = actionsOf(task, edges);
    if (!found.plan || effortOf(plan) < effortOf(found.plan)) found.plan = plan;
  };
  const isStuck = function* (region: number, values: Values): Work<boolean> {
    return !(yield* stages.wayOut(region, values));
  };
  const edges = yield* edgesTo(stages, last, isStuck);
  const end = edges.length > 0 ? task.target(edges[edges.length - 1]) : START;
  const atEnd = edges.reduce(
    (values, edge) => regions.keys.apply(edge, values),
    new Set(regions.keys.initial),
  );
  if (isJudged?.(end, atEnd) !== false) {
    found.cells[task.cellIndex(end)] = 1;
    note(edges);
  }

  const walk = new BestFirst(task, task.memory).start([]);
  const stuck = new Map<number, boolean>();
  let least = found.plan ? effortOf(found.plan) : Infinity;
  for (let node = walk.next(); node !== NO_NODE; node = walk.next()) {
    if (++found.labels % (SLICE / 4) === 0) yield SLICE;
    const [place, set] = [walk.place(node), walk.set(node)];
    if (walk.effort(node) > least && !everywhere) return;
    if (place < START) continue;
    const key = set * regions.out.length + regions.of[place];
    const values = (): Values => new Set(walk.sets.list(set));
    if (!stuck.has(key)) stuck.set(key, yield* isStuck(regions.of[place], values()));
    if (stuck.get(key) && isJudged?.(place, values()) !== false) {
      found.cells[task.cellIndex(place)] = 1;
      if (walk.effort(node) < least) note(walk.edgesTo(node));
      least = Math.min(least, walk.effort(node));
      if (!everywhere) return;
    }
    walk.expand(node);
  }
}

/** A stage that holds a softlock. Undefined proves that there is none. */
function* stuckStage(
  stages: Stages,
  isJudged: Judged | undefined,
  found: Found,
): Work<Visit | undefined> {
  const { regions, harm } = stages;
  const { keys, of } = regions;
  const { irreversible, doubts } = yield* irreversibleFrom(regions, harm);
  const risks = yield* risksOf(stages, doubts);
  // A hero who can always go back, and is never short of a key, can still follow the start's way out.
  const isCarefree =
    risks.length === 0 && harm.switched.size === 0 && (yield* hasSurplus(regions, harm));
  if (isCarefree && (yield* stages.wayOut(of[START], keys.initial))) return undefined;
  function* judge(stage: Stage): Work<"stop" | "expand"> {
    found.labels++;
    // All that follows a softlock is one too, so there is one in which nothing more can be unlocked or smashed.
    if (!isJudged && stage.exits.some(({ literals, to }) => to >= START && literals.some(raises)))
      return "expand";
    const values = new Set(stages.sets.list(stage.set));
    const counts =
      !isJudged ||
      stage.regions.some((it) => regions.places[it].some((place) => isJudged(place, values)));
    return !counts || (yield* stages.wayOut(stage.regions[0], values)) ? "expand" : "stop";
  }
  const policy = { isEager: (region: number) => !irreversible.has(region), judge, thrift: -1 };
  // A probe heads for a passage that may be for good, with no item that it can do without. Its failure proves nothing.
  const items = new Set(keys.items.values());
  for (const { known } of risks) {
    const isNeedless = (literal: number): boolean =>
      items.has(variableOf(literal)) && !known.has(literalOf(variableOf(literal), TRUE));
    const follows = ({ literals }: Passage): boolean => !literals.some(isNeedless);
    const last = yield* within(
      PROBE_WORK / risks.length,
      stages.search(of[START], keys.initial, { ...policy, follows }),
    );
    if (last) return last;
  }
  return yield* stages.search(of[START], keys.initial, policy);
}

/**
 * The doubts that remain. Where the hero only ever gains, more things never make a state worse. So a
 * passage is safe if there is a way out after it with each of its supports.
 */
function* risksOf(stages: Stages, doubts: readonly Doubt[]): Work<readonly Doubt[]> {
  const { regions, harm } = stages;
  const { keys } = regions;
  const isGain = (it: number): boolean =>
    needsTrue(it) || (sets(it) && !flips(it) && harm.harmless.has(variableOf(it)));
  const onlyGains = regions.passages.every(({ literals }) => literals.every(isGain));
  const supports =
    onlyGains && doubts.length > 0 && (yield* within(SUPPORT_WORK, leastSupportsOf(regions)));
  if (!supports) return doubts;
  const risks: Doubt[] = [];
  for (const { passage } of doubts)
    for (const support of supports.get(passage) ?? [])
      if (!(yield* stages.wayOut(passage.to, keys.having(support))))
        risks.push({ passage, known: new Set(Array.from(support, (it) => literalOf(it, TRUE))) });
  return risks;
}
