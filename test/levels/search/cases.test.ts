import { readdirSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { createSolver } from "../../../src/levels/search/solver.js";
import { inRepo } from "../../support/cli.js";
import { checkedEffort, puzzleOf, readCases, runToEnd, TUNINGS } from "./support.js";

function provenEffort(puzzle, tuning = undefined) {
  const { status, plan, lowerBound } = runToEnd(createSolver(puzzle, { tuning }));
  const effort = checkedEffort(puzzle, plan);
  expect([status, lowerBound]).toEqual(plan ? ["optimal", effort] : ["hopeless", Infinity]);
  return effort;
}

const published = readdirSync(inRepo("cases/published")).filter((name) => name.endsWith(".txt"));

test.each(published)("published case %s", (name) => {
  const stated = /\d+/.exec(readCases(`published/${name.replace(".txt", ".out")}`));
  expect(provenEffort(puzzleOf(readCases(`published/${name}`)))).toBe(stated && Number(stated[0]));
});

describe.each(TUNINGS.slice(0, 2))("the solver %s", (_, tuning) => {
  test.each(["random.jsonl", "traps.jsonl"])("gets every effort in %s", (name) => {
    const cases = readCases(name)
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
    const efforts = cases.map(({ map, chance }) => provenEffort(puzzleOf(map, { chance }), tuning));
    expect(efforts).toEqual(cases.map(({ effort }) => effort));
  });
});

test.each(JSON.parse(readCases("bench/index.json")))("benchmark map $file", (entry) => {
  expect(provenEffort(puzzleOf(readCases(`bench/${entry.file}`)))).toBe(
    entry.bestKnown ?? entry.effort,
  );
});
