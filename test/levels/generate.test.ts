import { expect, test } from "vitest";
import { runSearch } from "../../src/levels/budget.js";
import { frontier, solve } from "../../src/levels/index.js";
import { parseGame, puzzleGame } from "../../src/levels/formats/game/game-file.js";
import { makeCase } from "../../src/levels/formats/case.js";
import { createGenerator } from "../../src/levels/generate/generate.js";
import { errorOf, read } from "./support.js";

function generate(family, width, height, more = {}) {
  const request = { family, width, height, seed: 1, actions: puzzleGame().actions, ...more };
  return runSearch({ start: () => createGenerator(request) }, {});
}

test.each([
  ["tower", 8, 6],
  ["tower", 60, 23],
  ["rubble", 4, 4],
  ["rubble", 24, 12],
  ["rubble", 70, 20],
  ["puzzle", 12, 8],
])("a %s of %ix%i is solvable, and depends on its seed alone", (family, width, height) => {
  const made = [1, 2, 3, 1].map((seed) => generate(family, width, height, { seed }));
  const texts = made.map(makeCase);
  expect(made[0].map).toMatchObject({ width, height });
  expect(texts.map((text) => solve(text).status)).toEqual(Array(4).fill("optimal"));
  expect(texts[3]).toBe(texts[0]);
  expect(new Set(texts).size).toBeGreaterThan(1);
});

test.each([1, 2, 3])("puzzle %i has a long frontier and the effort asked for", (seed) => {
  const made = generate("puzzle", 14, 8, { seed, chance: 20, effort: { least: 60, most: 65 } });
  const { points } = frontier(makeCase(made));
  expect(made.chance).toBe(20);
  expect(points.length).toBeGreaterThanOrEqual(4);
  expect(points[0].effort).toBeGreaterThanOrEqual(60);
  expect(points[0].effort).toBeLessThanOrEqual(65);
});

test("a map is solvable under the rules given", () => {
  const rules = read("examples/office/spy.rules");
  const made = generate("rubble", 16, 8, { actions: parseGame(rules).actions });
  expect(solve(makeCase(made), { rules }).status).toBe("optimal");
});

test("the impossible is given up, not printed", () => {
  expect(generate("tower", 10, 6, { chance: 100 })).toMatchObject({ status: "failed", map: null });
});

test("a lack of memory stops the generator, and never changes its map", () => {
  const request = {
    family: "rubble",
    width: 40,
    height: 16,
    seed: 1,
    actions: puzzleGame().actions,
  };
  const start = (options) => createGenerator(request, options);
  const made = [0.02, 0.1, 0.2, 0.4, 0.8, 100].map((memoryLimit) =>
    runSearch({ start }, { memoryLimit }),
  );
  expect(new Set(made.map(({ status }) => status))).toEqual(new Set(["stopped", "done"]));
  for (const { map } of made) expect([null, made.at(-1).map]).toContainEqual(map);
});

test.each([
  ["tower", 7, 6],
  ["tower", 2001, 2000],
  ["puzzle", 100, 100],
])("a %s cannot be %ix%i", (family, width, height) => {
  expect(errorOf(() => generate(family, width, height)).code).toBe("bad-size");
});
