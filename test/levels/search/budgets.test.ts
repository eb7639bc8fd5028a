import { expect, test } from "vitest";
import { effortOf } from "../../../src/levels/rules/replay.js";
import { createFrontierSearch, createSolver } from "../../../src/levels/search/solver.js";
import { checkedEffort, puzzleOf, readCases, runToEnd, TUNINGS } from "./support.js";

const binding = puzzleOf(readCases("bench/rubble-40x16-s11-p5.txt"));
const LEAST = 335;

test.each(TUNINGS)("the bounds %s are true after every slice, and only close", (_, tuning) => {
  const search = createSolver(binding, { tuning });
  const seen = [search.advance(0)];
  while (seen.at(-1).status === "searching") seen.push(search.advance(1));
  const lower = seen.map(({ lowerBound }) => lowerBound);
  const upper = seen.map(({ plan }) => checkedEffort(binding, plan) ?? Infinity);
  expect(lower).toEqual(lower.toSorted((a, b) => a - b));
  expect(upper).toEqual(upper.toSorted((a, b) => b - a));
  expect([lower[0], lower.at(-1), upper.at(-1)]).toEqual([0, LEAST, LEAST]);
  expect(lower.at(-2)).toBeGreaterThan(324);
  expect(upper.at(-2)).toBeLessThan(Infinity);
});

const budgets = Array.from({ length: 30 }, (_, step) => Math.floor(2 ** (8 + step / 2)));

test("a search short of memory says so, and what it says is true", () => {
  const results = budgets.map((memoryBytes) => runToEnd(createSolver(binding, { memoryBytes })));
  for (const { status, plan, lowerBound } of results) {
    expect(["unknown", "optimal"]).toContain(status);
    expect(lowerBound).toBeLessThanOrEqual(LEAST);
    expect(checkedEffort(binding, plan) ?? Infinity).toBeGreaterThanOrEqual(LEAST);
  }
  expect(results.some(({ status, lowerBound }) => status === "unknown" && lowerBound > 0)).toBe(
    true,
  );
  expect(results.at(-1).status).toBe("optimal");
});

test("a frontier that is stopped holds the first points of the whole one", () => {
  const puzzle = { ...binding, chance: 1 };
  const whole = runToEnd(createFrontierSearch(puzzle)).plans.map(effortOf);
  const search = createFrontierSearch(puzzle);
  const lengths = new Set();
  for (let result = search.advance(0); result.status === "searching"; result = search.advance(1)) {
    const { length } = result.plans;
    lengths.add(length);
    expect(result.plans.map(effortOf)).toEqual(whole.slice(0, length));
    expect(result.lowerBound).toBeLessThanOrEqual(whole[length]);
  }
  expect(lengths.size).toBeGreaterThan(2);
});

test("a vast map that is too risky to cross is found hopeless without being explored", () => {
  const rows = Array.from({ length: 1000 }, () => "!".repeat(1000));
  for (const [y, symbol] of [
    [499, "o"],
    [500, "|"],
  ]) {
    rows[y] = rows[y].slice(0, 500) + symbol + rows[y].slice(501);
  }
  const { status, labels } = runToEnd(createSolver(puzzleOf(rows, { chance: 50 })));
  expect(status).toBe("hopeless");
  expect(labels).toBeLessThan(1_000_000);
});
