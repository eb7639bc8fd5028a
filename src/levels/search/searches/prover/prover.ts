import { distances, leastAt } from "../../heuristics/reach.js";
import { smashLandmarks } from "../../heuristics/smash-landmarks.js";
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
import { Corridor } from "./corridor.js";
import { MOST_LANDMARKS } from "./holes.js";
import { describeFailed, tighten, withSmashes } from "./refinement.js";
import type { AbstractPlan } from "./trace.js";

/** A new ceiling is above the bound by at least this share of it. */
const LEAST_GROWTH = 1 / 64;
/** Below this many labels a search is too small for a poor choice of goals to matter. */
const FEW_LABELS = 5000;
/** Goals that no plan has missed are added only up to this many, as each doubles the tour bound's table. */
const MOST_GUESSED_GOALS = 18;
/** For each this many labels of a search, one more goal is added at once. */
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
  const landmarks = yield* memory.lend((part) => smashLandmarks(task, part, MOST_LANDMARKS));
  const abstraction = { cells, bound, lefts, landmarks };
  let [least, ceiling, growth, size] = [0, 0, 0, 0];
  let corridor: Corridor | undefined;
  yield* askFor(task.goals, [START], 1);
  for (;;) {
    const { limit } = ledger;
    yield* until(() => ledger.limit !== limit, step());
    if (ledger.limit !== limit) ceiling = 0;
  }

  function* step(): Work {
    ledger.raise((least = Math.max(least, bound.estimate(START, lefts, lefts.of(bound.goals)))));
    yield 0;
    if (least >= ceiling) {
      // Branch and cut knows all goals and no cells. Where it has proven more, it is goals that are lacking.
      const isBehind = ledger.lowerBound > least && size > FEW_LABELS;
      if (isBehind && bound.goals.length < Math.min(MOST_GUESSED_GOALS, task.goals.length)) {
        const places = bound.goals.flatMap((goal) => bound.placesOf.get(goal) ?? []);
        const rest = task.goals.filter((goal) => !bound.goals.includes(goal));
        return yield* askFor(rest, [START, ...places], 1);
      }
      corridor?.memory.free();
      corridor = undefined;
      ceiling = least + Math.floor(1 + Math.max(LEAST_GROWTH * least, growth));
    }
    const plan = yield* memory.lend(search);
    if (plan) yield* refine(plan);
  }

  function* search(part: Memory): Work<AbstractPlan | undefined> {
    const searcher = new AbstractSearch(task, ledger, abstraction, ceiling, corridor, part);
    const found = yield* searcher.run();
    ledger.raise((least = Math.max(least, found.least)));
    size = searcher.size;
    if (corridor) corridor.memory.free();
    else growth = searcher.meanSlack;
    corridor = new Corridor(memory.part(), lefts, bound.goals);
    yield* searcher.teach(corridor);
    return found.plan;
  }

  function* refine(plan: AbstractPlan): Work {
    const edges = yield* withSmashes(task, plan.edges);
    const { set, failed } = replayEdges(task, edges);
    const missed = task.goals.filter((goal) => !set.has(goal));
    hints.order = [...set].filter((variable) => bound.placesOf.has(variable));
    if (missed.length === 0 && failed.length === 0) offerPath(run, edges);
    // If that has settled the question, the work is not resumed.
    yield 0;
    const route = [START, ...edges.map((edge) => task.target(edge))];
    yield* askFor(missed, route, 1 + Math.floor(size / LABELS_PER_GOAL));
    const hasChanged = describeFailed(task, cells, plan, failed) || missed.length > 0;
    if (!hasChanged && !tighten(task, cells, plan))
      throw new Error("the abstraction cannot be refined");
  }

  /** Adds those of some goals that lie farthest from a route, and from each other. */
  function* askFor(goals: readonly number[], route: readonly number[], count: number): Work {
    if (count === 0 || goals.length === 0) return;
    const goal = yield* memory.lend((part) => farthest(goals, route, part));
    yield* bound.add(goal);
    const places = [...route, ...(bound.placesOf.get(goal) ?? [])];
    yield* askFor(
      goals.filter((it) => it !== goal),
      places,
      count - 1,
    );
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
