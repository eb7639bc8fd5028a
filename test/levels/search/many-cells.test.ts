/** Levels with far too many sets of smashed cells to visit. Each must be settled within some counted work. */
import { expect, test } from "vitest";
import { dungeon, side } from "../../../bench/levels/samples.js";
import { randomStream } from "../../../src/base/random.js";
import { mapFrom } from "../../../src/levels/rules/puzzle.js";
import { replay } from "../../../src/levels/rules/replay.js";
import { createSoftlockSearch } from "../../../src/levels/search/softlocks.js";
import { createSolver } from "../../../src/levels/search/solver.js";
import { puzzleOf } from "../../../src/levels/solve.js";

const WORK = 1_000_000;

function puzzleFrom(draw) {
  const { text, rules } = draw(randomStream(101));
  return puzzleOf(text, { rules });
}

test.each([
  ["a long level with many coins", side(1000, 200, "lasting")],
  ["a dungeon with pots", dungeon(20)],
])("%s has no softlock", (_, draw) => {
  expect(createSoftlockSearch(puzzleFrom(draw)).advance(WORK).status).toBe("hopeless");
});

test("a ledge that can be smashed from under a coin is the cheapest softlock", () => {
  const puzzle = puzzleFrom(side(60, 4, "fragile"));
  const { status, plan } = createSoftlockSearch(puzzle, { everywhere: true }).advance(WORK);
  expect(status).toBe("optimal");
  const { state } = replay(puzzle.map, plan);
  expect(state.smashed.size).toBe(4);
  const rest = { ...puzzle, map: mapFrom(puzzle.map, state) };
  expect(createSolver(rest).advance(WORK).status).toBe("hopeless");
});

test("a dungeon with pots gets a proof of its least effort", () => {
  expect(createSolver(puzzleFrom(dungeon(8))).advance(WORK).status).toBe("optimal");
});
