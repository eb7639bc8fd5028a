import fc from "fast-check";
import { expect, test } from "vitest";
import { chanceOf, compareChances } from "../../../src/levels/rules/chance.js";
import { CERTAIN, Chances } from "../../../src/levels/search/states/chances.js";
import { createFrontierSearch, createSolver } from "../../../src/levels/search/solver.js";
import { Memory } from "../../../src/levels/search/stores/memory.js";
import { makePlan } from "../../../src/levels/search/plans.js";
import { isSurelySafest } from "../../../src/levels/search/searches/products.js";
import { checkedEffort, finish, puzzleOf, runToEnd } from "./support.js";

/** Their product is less than 6% by one part in 10^11. */
const NEAR_MISS = [74, 85, 95, 95, 97, 59, 59, 64, 67, 73];

/**
 * A walk out along a ladder-marked row, in which each action fits only one cell: action k looks for
 * the one ladder k cells to its left. `others` are further actions, as [cell, effort, chance, length].
 */
function walk(chances, least, others = []) {
  const row = " ".repeat(chances.length - 1);
  const { map } = puzzleOf([`o${row}`, `|${row}`, `=${row}`], { chance: least });
  const actions = [...chances.map((chance, cell) => [cell, 1, chance, 1]), ...others].map(
    ([cell, effort, chance, length]) => ({
      name: `Walk ${cell}`,
      effort,
      chance,
      from: "standing",
      to: "standing",
      move: { dx: length, dy: 0 },
      conditions: [{ dx: -cell, dy: 1, need: "ladder" }],
      smashes: [],
    }),
  );
  return { map, actions, chance: least };
}

test.each([
  ["meets a chance that it equals", walk([90, 80], 72), 2],
  ["misses the next percentage", walk([90, 80], 73), null],
  ["meets the percentage below a near miss", walk(NEAR_MISS, 5), 10],
  ["misses by one part in 10^11", walk(NEAR_MISS, 6), null],
  ["finds the dearer plan behind a near miss", walk(NEAR_MISS, 6, [[9, 50, 74, 1]]), 59],
  ["prefers an exact hit to a cheaper near miss", walk(NEAR_MISS, 6, [[0, 50, 6, 10]]), 50],
])("a plan %s", (_, puzzle, effort) => {
  expect(checkedEffort(puzzle, runToEnd(createSolver(puzzle)).plan)).toBe(effort);
});

test("the frontier keeps two chances that differ by one part in 10^11", () => {
  const puzzle = walk(NEAR_MISS, 1, [[0, 50, 6, 10]]);
  const { plans } = runToEnd(createFrontierSearch(puzzle));
  expect(plans.map((plan) => checkedEffort(puzzle, plan))).toEqual([10, 50]);
});

test("a plan is not surely the safest while a safer product lies within rounding", () => {
  const { actions } = walk([...NEAR_MISS, 6], 1);
  const nearMiss = makePlan(actions.slice(0, -1));
  expect(finish(isSurelySafest(nearMiss, nearMiss.risk - 10, actions))).toBe(false);
  const exact = makePlan(actions.slice(-1));
  expect(finish(isSurelySafest(exact, exact.risk - 1, actions.slice(-3)))).toBe(true);
});

test("ids of chances multiply and compare as the fractions do", () => {
  const { actions } = walk([100, 90, 80, 72, 50, 25, 99], 1);
  const plans = fc.array(fc.nat(actions.length - 1));
  const chances = new Chances(actions, new Memory());
  const idOf = (plan) => plan.reduce((id, action) => chances.times(id, action), CERTAIN);
  const exact = (plan) => chanceOf(plan.map((action) => actions[action]));
  fc.assert(
    fc.property(plans, plans, (a, b) => {
      expect(idOf(a.toReversed())).toBe(idOf(a));
      expect(chances.exact(idOf(a))).toEqual(exact(a));
      expect(chances.isAtLeast(idOf(a), idOf(b))).toBe(compareChances(exact(a), exact(b)) >= 0);
    }),
  );
});
