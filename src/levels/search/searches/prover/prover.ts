import { distances, leastAt } from "../../heuristics/reach.js";
import { TourBound } from "../../heuristics/tour-bound.js";
import type { Run } from "../../run.js";
import type { Memory } from "../../stores/memory.js";
import { replayEdges } from "../../task/replay.js";
import { START } from "../../task/task.js";
import { until, type Work } from "../../work.js";
import { offerPath } from "../offer.js";
import { AbstractSearch } from "./abstract-search.js";
import { CellAbstraction } from "./cell-abstraction.js";
import { cellsUsed, changeEach, refineCells, withSmashes } from "./refinement.js";

/** While a plan misses more goals than this, its route says too little to refine the cells by. */
const FEW_GOALS = 2;

/** A search first looks for a plan within this share of the lower bound. */
const FIRST_SLACK = 0.02;

/**
 * Proves the least effort of a whole task with goals, by counterexample-guided abstraction refinement.
 *
 * The abstraction asks for only some of the goals, at first one, and is generous about smashed
 * cells. Every real plan is an abstract one of no more effort, so the cheapest abstract plan is a
 * lower bound. If that plan can be made real at no cost, it is optimal. If not, a goal that it missed
 * is asked for too, or the cells on which it cheated are described better.
 */
export function* prove(run: Run, memory: Memory): Work<never> {
  const { task, ledger, hints } = run;
  const cells = new CellAbstraction(task, memory);
  const bound = yield* TourBound.of(task, memory);
  yield* bound.add(yield* memory.lend((part) => farthest(task.goals, [START], part)));
  for (let misses = 0; ; yield 0) {
    // Most nodes are too dear to be expanded, and a ceiling spares storing and comparing them.
    const ceiling =
      ledger.lowerBound + Math.ceil(FIRST_SLACK * (1 + ledger.lowerBound) * 4 ** misses);
    const { limit } = ledger;
    const search = (part: Memory): Work<number[] | undefined> =>
      new AbstractSearch(task, part, limit, cells, bound)
        .start(bound.goals)
        .firstPlan(ledger, ceiling);
    const abstract = yield* until(() => ledger.limit !== limit, memory.lend(search));
    misses = abstract ? 0 : misses + 1;
    if (!abstract) continue;
    const edges = yield* withSmashes(task, abstract);
    const { set, failed } = replayEdges(task, edges);
    const missed = task.goals.filter((goal) => !set.has(goal));
    hints.order = [...set].filter((variable) => bound.placesOf.has(variable));
    if (missed.length > 0) {
      const route = [START, ...edges.map((edge) => task.target(edge))];
      yield* bound.add(yield* memory.lend((part) => farthest(missed, route, part)));
      if (missed.length <= FEW_GOALS) refineCells(task, cells, abstract, failed);
      continue;
    }
    if (failed.length === 0) offerPath(run, edges);
    if (ledger.isSettled || ledger.limit !== limit) continue;
    if (refineCells(task, cells, abstract, failed)) continue;
    // The plan is legal once mended, but dearer or riskier than it seemed.
    if (!changeEach(cellsUsed(task, abstract), (cell) => cells.model(cell)))
      throw new Error("the abstraction cannot be refined");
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
