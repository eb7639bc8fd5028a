import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { chanceOf, compareChances, meets } from "../../../src/levels/rules/chance.js";
import {
  createFrontierSearch,
  createSolver,
  safestPlan,
} from "../../../src/levels/search/solver.js";
import { reachOf } from "../../../src/levels/search/reachable.js";
import { builtinLevels, builtinPuzzles, customLevels, customPuzzles } from "./arbitraries.js";
import { plainSearch } from "./plain-search.js";
import { checkedEffort, finish, runToEnd, TUNINGS } from "./support.js";

const numRuns = Number(process.env.TEST_RUNS ?? 150);

function expectPoints(puzzle, plans, points) {
  expect(plans.map((plan) => checkedEffort(puzzle, plan))).toEqual(points.map((it) => it.effort));
  plans.forEach((plan, index) => expect(compareChances(chanceOf(plan), points[index])).toBe(0));
}

describe.each([
  ["the built-in rules", builtinPuzzles, builtinLevels],
  ["random rules", customPuzzles, customLevels],
])("with %s", (_, puzzles, levels) => {
  test("the solver and the frontier agree with plain search, however they are tuned", () => {
    const seen = { binding: 0, hopeless: 0 };
    const property = fc.property(puzzles, ({ points: all, ...puzzle }) => {
      const points = all.filter((point) => meets(point, puzzle.chance));
      if (points.length === 0) seen.hopeless++;
      else if (points.length < all.length) seen.binding++;
      const plain = points.length === all.length ? [] : ["local", "monotone"];
      const views = plain.map((trait) => ({ view: { denied: [trait] } }));
      for (const options of [...TUNINGS.map(([, tuning]) => ({ tuning })), ...views]) {
        const { plan } = runToEnd(createSolver(puzzle, options));
        expect(checkedEffort(puzzle, plan)).toBe(points[0]?.effort ?? null);
        expectPoints(puzzle, runToEnd(createFrontierSearch(puzzle, options)).plans, points);
      }
    });
    fc.assert(property, { numRuns });
    // P binds if it rules out the cheapest plan and leaves a dearer one.
    expect(seen.binding / numRuns).toBeGreaterThan(0.5);
    expect(seen.hopeless / numRuns).toBeGreaterThan(0.02);
    expect(seen.hopeless / numRuns).toBeLessThan(0.3);
  });

  test("sealed maps, the safest plan and the reachable cells agree with plain search", () => {
    const property = fc.property(levels, (puzzle) => {
      const plain = plainSearch(puzzle);
      fc.pre(plain !== undefined);
      const { points, cells } = plain;
      for (const [, tuning] of points.length === 0 ? TUNINGS : []) {
        expect(runToEnd(createSolver(puzzle, { tuning })).status).toBe("hopeless");
      }
      const strict = { ...puzzle, chance: 100 };
      const plan = finish(safestPlan(strict))?.actions;
      expectPoints(puzzle, plan ? [plan] : [], points.slice(-1));
      const { cells: reached, exact } = finish(reachOf(strict));
      expect(exact).toBe(true);
      expect(new Set([...reached.keys()].filter((cell) => reached[cell]))).toEqual(cells);
    });
    fc.assert(property, { numRuns: Math.ceil(numRuns / 2) });
  });
});
