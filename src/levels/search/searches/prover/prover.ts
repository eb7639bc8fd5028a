import { distances, leastAt } from "../../heuristics/reach.js";
import { TourBound } from "../../heuristics/tour-bound.js";
import type { Run } from "../../run.js";
import { Sets } from "../../states/sets.js";
import type { Memory } from "../../stores/memory.js";
import { replayEdges } from "../../task/replay.js";
import { START } from "../../task/task.js";
import { until, type Work } from "../../work.js";
import { offerPath } from "../offer.js";
import { AbstractSearch } from "./abstract-search.js";
import { CellAbstraction } from "./cell-abstraction.js";
import { CostsToGo } from "./costs-to-go.js";
import { describeFailed, tighten, withSmashes } from "./refinement.js";
import type { AbstractPlan } from "./trace.js";

/** A new ceiling is above the bound by this share of what the tour bound has missed, and by at least this share of it all. */
const GROWTH = 1 / 4;
const LEAST_GROWTH = 1 / 64;
/** After a search of this many labels, one more goal is added at once. */
const LABELS_PER_GOAL = 100_000;

/**
 * Proves the least effort of a whole task with goals, by counterexample-guided abstraction refinement.
 *
 * The abstraction asks for only some of the goals, at first one, and is generous about smashed
 * cells. Every real plan is an abstract one of no more effort, so the cheapest abstract plan is a
 * lower bound. If that plan can be made real at no cost, it is optimal. If not, a goal that it missed
 * is asked for too, and the cells on which it cheated are described better.
 *
 * Each search looks below a ceiling. While that stays, the next keeps to where the last one found plans.
 */
export function* prove(run: Run, memory: Memory): Work<never> {
  const { task, ledger, hints } = run;
  const cells = new CellAbstraction(task, memory);
  const bound = yield* TourBound.of(task, memory);
  const lefts = new Sets(memory);
  let [least, ceiling, size] = [0, 0, 0];
  let known: CostsToGo | undefined;
  yield* askFor(task.goals, [START]);
  for (;;) {
    const { limit } = ledger;
    yield* until(() => ledger.limit !== limit, searchAndRefine());
    if (ledger.limit !== limit) ceiling = 0;
  }

  function* searchAndRefine(): Work {
    const tour = bound.estimate(START, lefts, lefts.of(bound.goals));
    ledger.raise((least = Math.max(least, tour)));
    yield 0;
    if (least >= ceiling) {
      known = void known?.memory.free();
      ceiling = least + Math.floor(1 + Math.max(LEAST_GROWTH * least, GROWTH * (least - tour)));
    }
    const plan = yield* memory.lend(search);
    if (!plan) return;
    const edges = yield* withSmashes(task, plan.edges);
    const { set, failed } = replayEdges(task, edges);
    const missed = task.goals.filter((goal) => !set.has(goal));
    hints.order = [...set].filter((variable) => bound.placesOf.has(variable));
    if (missed.length === 0 && failed.length === 0) offerPath(run, edges);
    yield 0;
    yield* askFor(missed, [START, ...edges.map((edge) => task.target(edge))]);
    const hasChanged = describeFailed(task, cells, plan, failed) || missed.length > 0;
    if (!hasChanged && !tighten(task, cells, plan))
      throw new Error("the abstraction cannot be refined");
  }

  function* search(part: Memory): Work<AbstractPlan | undefined> {
    const searcher = new AbstractSearch(
      task,
      ledger,
      { cells, bound, lefts },
      ceiling,
      known,
      part,
    );
    const found = yield* searcher.run();
    ledger.raise((least = Math.max(least, found.least)));
    size = searcher.size;
    known?.memory.free();
    known = new CostsToGo(memory.part(), lefts, bound.goals);
    yield* searcher.teach(known);
    return found.plan;
  }

  /** Adds those of some goals that lie farthest from a route, and from each other. */
  function* askFor(goals: readonly number[], route: readonly number[]): Work {
    let [rest, places] = [goals, route];
    for (let labels = size; labels >= 0 && rest.length > 0; labels -= LABELS_PER_GOAL) {
      const goal = yield* memory.lend((part) => farthest(rest, places, part));
      yield* bound.add(goal);
      rest = rest.filter((it) => it !== goal);
      places = [...places, ...(bound.placesOf.get(goal) ?? [])];
    }
  }

  /** The goal with the longest way from a route and back. */
  function* farthest(
    goals: readonly number[],
    route: readonly number[],
    part: Memory,
  ): Work<number> {
    const there = yield* distances(task, part, "from", route, bound.travelCost);
    const back = yield* distances(task, part, "to", route, bound.travelCost);
    const detour = (goal: number): number => {
      const places = bound.placesOf.get(goal) ?? [];
      return leastAt(places, there) + Math.min(1e9, leastAt(places, back));
    };
    return goals.reduce((best, goal) => (detour(goal) > detour(best) ? goal : best));
  }
}
