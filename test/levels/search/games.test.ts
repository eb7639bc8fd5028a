import fc from "fast-check";
import { expect, test } from "vitest";
import { approximate, chanceOf, compareChances, meets } from "../../../src/levels/rules/chance.js";
import { mapFrom, pastWith, wholeChance } from "../../../src/levels/rules/puzzle.js";
import { effortOf, replay } from "../../../src/levels/rules/replay.js";
import { hasEscaped, stands, startState, supportsOf } from "../../../src/levels/rules/state.js";
import { Regions } from "../../../src/levels/search/engines/regions/regions.js";
import { DeadEnds } from "../../../src/levels/search/engines/softlocks/dead-ends.js";
import { SureSafety } from "../../../src/levels/search/engines/softlocks/sure-safety.js";
import { Survey } from "../../../src/levels/search/engines/softlocks/survey.js";
import { pruneUnreachable } from "../../../src/levels/search/heuristics/reach.js";
import {
  createFrontierSearch,
  createSolver,
  safestPlan,
} from "../../../src/levels/search/solver.js";
import { createSoftlockSearch, footingOf } from "../../../src/levels/search/softlocks.js";
import { Memory } from "../../../src/levels/search/stores/memory.js";
import { taskOf } from "../../../src/levels/search/task/task-of.js";
import { DEAD } from "../../../src/levels/search/task/task.js";
import { puzzleOf } from "../../../src/levels/solve.js";
import { jsonLines } from "../support.js";
import { randomBricks, randomCorridors, randomGame, randomKeyedGame } from "./games.js";
import { randomPlatformer } from "../platformer/random-levels.js";
import { plainSearch, plainSoftlocks } from "./plain-search.js";
import { tryQuarry } from "./quarries.js";
import { checkedEffort, finish, readCases, runToEnd } from "./support.js";

const numRuns = Number(process.env.TEST_RUNS ?? 150);
const GAMES = [
  ["games", randomGame],
  ["games with keys", randomKeyedGame],
  ["platformers", randomPlatformer],
];
const seeds = fc.noShrink(fc.noBias(fc.nat()));

/** Checks a property on games that the reference can settle. */
function against(draw, reference, check) {
  const property = fc.property(seeds, (seed) => {
    const puzzle = draw(seed);
    const plain = puzzle && reference(puzzle);
    fc.pre(plain !== undefined);
    check(puzzle, plain);
  });
  // Fewer of the games with keys have a plan.
  fc.assert(property, {
    numRuns:
      numRuns *
      (draw === randomPlatformer ? 1 / 2 : [randomGame, randomBricks].includes(draw) ? 1 : 6),
  });
}

function softlockOf(puzzle, options = {}) {
  const result = runToEnd(createSoftlockSearch(puzzle, options));
  expect(result.status).toBe(result.plan ? "optimal" : "hopeless");
  return { ...result, effort: result.plan && effortOf(result.plan) };
}

test("every known level gets its effort and its softlock", () => {
  const known = jsonLines(readCases("known.jsonl"));
  const found = known.map(({ rules, level }) => {
    const puzzle = puzzleOf(level, { rules });
    const { status, plan } = runToEnd(createSolver(puzzle));
    expect(status).toBe(plan ? "optimal" : "hopeless");
    return {
      rules,
      level,
      effort: checkedEffort(puzzle, plan),
      softlock: softlockOf(puzzle).effort,
    };
  });
  expect(found).toEqual(known);
});

test.each(GAMES)(
  "in random %s, the solver, the frontier and the safest plan agree with plain search",
  (_, draw) => {
    let trades = 0;
    against(draw, plainSearch, (puzzle, { points }) => {
      const { plans } = runToEnd(createFrontierSearch(puzzle));
      expect(plans.map((plan) => checkedEffort(puzzle, plan))).toEqual(
        points.map((it) => it.effort),
      );
      plans.forEach((plan, at) => expect(compareChances(chanceOf(plan), points[at])).toBe(0));
      expect(checkedEffort(puzzle, finish(safestPlan(puzzle))?.actions ?? null)).toBe(
        points.at(-1)?.effort ?? null,
      );
      const near = points.map((point) => Math.floor(100 * approximate(point)));
      for (const chance of new Set([0, ...near, ...near.map((it) => Math.min(100, it + 1))])) {
        const first = points.find((it) => 100n * it.numerator >= BigInt(chance) * it.denominator);
        const strict = { ...puzzle, chance };
        expect(checkedEffort(strict, runToEnd(createSolver(strict)).plan)).toBe(
          first?.effort ?? null,
        );
      }
      if (points.length > 1) trades++;
    });
    if (draw !== randomPlatformer) expect(trades).toBeGreaterThan(numRuns / 30);
  },
);

test("in quarries, no search beats a bound of the solver", () => {
  const statuses = new Set();
  const property = fc.property(seeds, (seed) => {
    const { status, fault } = tryQuarry(seed);
    expect(fault).toBeUndefined();
    statuses.add(status);
  });
  fc.assert(property, { numRuns: 2 * numRuns });
  expect([...statuses]).toEqual(expect.arrayContaining(["optimal", "hopeless"]));
});

test.each(GAMES)(
  "in random %s, the rest of a best plan is a best plan from where it is",
  (_, draw) => {
    against(draw, plainSearch, (reckless, { points }) => {
      if (points.length === 0) return;
      const puzzle = { ...reckless, chance: Math.floor(100 * approximate(points.at(-1))) };
      const { plan } = runToEnd(createSolver(puzzle));
      for (const steps of [plan.length >> 1, plan.length]) {
        const after = plan.slice(0, steps);
        const map = mapFrom(puzzle.map, replay(puzzle.map, after).state);
        const rest = { ...puzzle, map, past: pastWith(puzzle, after) };
        const found = runToEnd(createSolver(rest)).plan;
        expect(checkedEffort(puzzle, [...after, ...found])).toBe(effortOf(plan));
        expect(meets(wholeChance(rest, found), rest.chance)).toBe(true);
      }
    });
  },
);

test.each([...GAMES, ["corridors", randomCorridors], ["bricks", randomBricks]])(
  "in random %s, softlocks agree with the whole graph of states",
  (_, draw) => {
    let deep = 0;
    against(draw, plainSoftlocks, (puzzle, { effort, cells, isStuck }) => {
      const cheapest = softlockOf(puzzle);
      expect(cheapest.effort).toBe(effort);
      if (cheapest.plan) expect(isStuck(replay(puzzle.map, cheapest.plan).state)).toBe(true);
      const marks = softlockOf(puzzle, { everywhere: true }).cells;
      expect(new Set([...marks.keys()].filter((cell) => marks[cell]))).toEqual(cells);
      if (effort > 0) deep++;
    });
    expect(deep).toBeGreaterThan(numRuns / 30);
  },
);

test("thousands of wall jumps past one coin and two locks take little work", () => {
  const search = createSoftlockSearch(randomPlatformer(386297298));
  expect(search.advance(30_000_000).status).toBe("hopeless");
});

/** Reasons by cases alone, without the search of whole states. Returns whether that settled everything. */
function settleByCases(puzzle, view, found) {
  const task = taskOf(puzzle, new Memory(), view);
  finish(pruneUnreachable(task, task.memory));
  const supports = view.death ? [] : supportsOf(puzzle.map, puzzle.actions);
  const isJudged = (place, values) => stands(task.map, task.stateOf(place, [...values]), supports);
  const deadEnds = new DeadEnds(finish(Regions.of(task)), footingOf(task, supports));
  const survey = new Survey(deadEnds, isJudged, true, found);
  finish(deadEnds.search((edges) => survey.confirm(edges)));
  return (
    !deadEnds.isInDoubt || finish(survey.run(new SureSafety(deadEnds, survey.sets, survey.coins)))
  );
}

test.each([
  ["games", randomGame],
  ["bricks", randomBricks],
])(
  "in random %s, reasoning by cases is right about softlocks, and mostly settles them",
  (_, draw) => {
    const counts = { none: 0, found: 0, open: 0 };
    against(draw, plainSoftlocks, (puzzle, { effort, cells, isStuck }) => {
      if (hasEscaped(puzzle.map, startState(puzzle.map))) return;
      const found = { plan: null, cells: new Uint8Array(puzzle.map.cells.length), labels: 0 };
      const views = [...(puzzle.map.setting.softlocks === "strict" ? [{}] : []), { death: DEAD }];
      const isSettled = views.every((view) => settleByCases(puzzle, view, found));
      const marks = [...found.cells.keys()].filter((cell) => found.cells[cell]);
      expect(marks.filter((cell) => !cells.has(cell))).toEqual([]);
      if (found.plan) expect(isStuck(replay(puzzle.map, found.plan).state)).toBe(true);
      if (isSettled)
        expect([found.plan && effortOf(found.plan), marks.length]).toEqual([effort, cells.size]);
      counts[!isSettled ? "open" : found.plan ? "found" : "none"]++;
    });
    expect(Math.min(counts.none, counts.found)).toBeGreaterThan(2 * counts.open);
  },
);
