import fc from "fast-check";
import { expect, test } from "vitest";
import { check, isFinished, loadLevel, step, verify } from "../../../src/levels/index.js";
import { readCases } from "../search/support.js";
import { frameSearch } from "./frame-search.js";
import { randomCore, rulesFor } from "./random-levels.js";

const CASES = readCases("platformer.jsonl").trim().split("\n").map(JSON.parse);

test("every line of platformer.jsonl gets its verdict, and a plan that can be played", () => {
  const found = CASES.map(({ rules, level }) => {
    const report = check(level, { rules });
    expect(verify(level, report, { rules }).finding).toBe("correct");
    if (report.plan)
      expect(isFinished(report.plan.reduce(step, loadLevel(level, { rules })))).toBe(true);
    return { rules, level, finishes: report.status === "optimal" };
  });
  expect(found).toEqual(CASES);
});

test("plans and softlocks agree with a search of every frame and pixel", () => {
  const seen = new Set();
  const property = fc.property(fc.noShrink(fc.noBias(fc.nat())), (seed) => {
    const { level, numbers } = randomCore(seed);
    fc.pre(/[G*]/.test(level.join("")));
    const report = check(level, { rules: rulesFor(numbers) });
    const plain = frameSearch(level, numbers, 15_000);
    fc.pre(plain !== undefined);
    const ours = { finishes: report.status === "optimal", softlock: report.softlock !== false };
    seen.add(JSON.stringify(plain));
    if (JSON.stringify(ours) === JSON.stringify(plain)) return;
    // Short hops and air jumps begin at rounded heights, which only a verdict on the edge may notice.
    const near = numbers.shortHops || numbers.airJumps ? [0.97, 1.03] : [1];
    const others = near.map((it) =>
      frameSearch(level, { ...numbers, jump: numbers.jump * it }, Infinity),
    );
    expect(others, `${rulesFor(numbers)}\n${level.join("\n")}\n`).toContainEqual(ours);
  });
  fc.assert(property, { numRuns: 60 });
  expect(seen.size).toBe(4);
});
