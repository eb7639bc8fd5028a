import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { chanceOf, compareChances } from "../../../src/office/rules/chance.js";
import { createFrontierSearch } from "../../../src/office/search/frontier.js";
import { reachOf } from "../../../src/office/search/reachable.js";
import { createSafestSearch } from "../../../src/office/search/safest.js";
import { createSolver } from "../../../src/office/search/solver.js";
import { builtinPuzzles, customPuzzles } from "./arbitraries.js";
import { plainSearch } from "./plain-search.js";
import { checkedEffort, runToEnd, TUNINGS } from "./support.js";

const numRuns = Number(process.env.TEST_RUNS ?? 150);

function expectPoints(puzzle, plans, points) {
  expect(plans.map((plan) => checkedEffort(puzzle, plan))).toEqual(points.map((it) => it.effort));
  plans.forEach((plan, index) => expect(compareChances(chanceOf(plan), points[index])).toBe(0));
}

/** Checks a property on puzzles small enough for the plain search, beside what that finds. */
function againstPlainSearch(puzzles, check) {
  const property = fc.property(puzzles, (puzzle) => {
    const plain = plainSearch(puzzle);
    fc.pre(plain !== undefined);
    check(puzzle, plain);
  });
  fc.assert(property, { numRuns });
}

describe.each([
  ["the built-in rules", builtinPuzzles],
  ["random rules", customPuzzles],
])("with %s", (_, puzzles) => {
  test("the solver and the frontier agree with plain search, however they are tuned", () => {
    againstPlainSearch(puzzles, (puzzle, { points }) => {
      for (const [, tuning] of TUNINGS) {
        const { plan } = runToEnd(createSolver(puzzle, { tuning }));
        expect(checkedEffort(puzzle, plan)).toBe(points[0]?.effort ?? null);
        expectPoints(puzzle, runToEnd(createFrontierSearch(puzzle, { tuning })).plans, points);
      }
    });
  });

  test("the safest plan and the reachable cells agree with plain search", () => {
    const reckless = puzzles.map((puzzle) => ({ ...puzzle, chance: 0 }));
    againstPlainSearch(reckless, (puzzle, { points, cells }) => {
      const strict = { ...puzzle, chance: 100 };
      const { plan } = runToEnd(createSafestSearch(strict));
      expectPoints(puzzle, plan ? [plan] : [], points.slice(-1));
      const { cells: reached, exact } = reachOf(strict);
      expect(exact).toBe(true);
      expect(new Set([...reached.keys()].filter((cell) => reached[cell]))).toEqual(cells);
    });
  });
});
