import { readFileSync } from "node:fs";
import { expect } from "vitest";
import { puzzleGame } from "../../../src/levels/formats/game/game-file.js";
import { parseCase } from "../../../src/levels/formats/level/text-level.js";
import { chanceOf, meets } from "../../../src/levels/rules/chance.js";
import { effortOf, replay } from "../../../src/levels/rules/replay.js";
import { inRepo } from "../../support/cli.js";

export const readCases = (path) => readFileSync(inRepo(`cases/${path}`), "utf8");

export function puzzleOf(input, options = {}) {
  const { map, chance } = parseCase(input, options);
  return { map, chance, actions: puzzleGame().actions };
}

/** Runs work that can pause to its end. */
export function finish(work) {
  for (;;) {
    const { done, value } = work.next();
    if (done) return value;
  }
}

export function runToEnd(search) {
  for (;;) {
    const result = search.advance(100_000);
    if (result.status !== "searching") return result;
  }
}

/** The effort of a plan, which must be legal and safe enough; null for no plan. */
export function checkedEffort({ map, chance }, plan) {
  if (plan === null) return null;
  expect(replay(map, plan).escapes).toBe(true);
  expect(meets(chanceOf(plan), chance)).toBe(true);
  return effortOf(plan);
}

/** The defaults, and settings that make a small map abstract, guess and sweep again as a large one does. */
export const TUNINGS = [
  ["as it ships", undefined],
  [
    "at radius 1 with a low expansion limit",
    { radius: 1, expansions: 2, exhaustive: false, wasteBeforeHelp: Infinity, waitForPairs: 0 },
  ],
  [
    "at radius 0 with no expansions",
    { radius: 0, expansions: 0, exhaustive: false, wasteBeforeHelp: Infinity, waitForPairs: 0 },
  ],
  [
    "helped from the start",
    { radius: 1, expansions: 1, exhaustive: false, wasteBeforeHelp: 0, waitForPairs: 0 },
  ],
];
