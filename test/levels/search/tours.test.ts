import fc from "fast-check";
import { expect, test } from "vitest";
import { below, fraction, randomStream } from "../../../src/base/random.js";
import { Run } from "../../../src/levels/search/run.js";
import { prove } from "../../../src/levels/search/searches/prover/prover.js";
import { ground } from "../../../src/levels/search/searches/prune.js";
import { shortestTour } from "../../../src/levels/search/searches/tours/branch-and-cut.js";
import { createSolver } from "../../../src/levels/search/solver.js";
import { Memory } from "../../../src/levels/search/stores/memory.js";
import { until } from "../../../src/levels/search/work.js";
import { puzzleOf } from "../../../src/levels/solve.js";
import { read } from "../support.js";
import { randomGame } from "./games.js";
import { plainSearch } from "./plain-search.js";
import { checkedEffort, finish } from "./support.js";

const numRuns = Number(process.env.TEST_RUNS ?? 150);
const seeds = fc.noShrink(fc.noBias(fc.nat()));

const HEADER = "version: 2\nedge top right bottom left: wall\ntile .: empty\ntile *: coin\n";
const MARKS = `${HEADER}tile @: start\ntile G: goal\n`;
const TOP_DOWN = `${MARKS}moves: top-down\n`;
const DIRECTIONS = [
  "x%.  -->  x %",
  "x.%  -->  x%",
  " .  -->   %\nx%       x",
  "x%  -->  x\n .        %",
  "x%..  -->  x  %",
];

function draw(width, height, tileAt) {
  return Array.from({ length: height }, (_, y) =>
    Array.from({ length: width }, (_, x) => tileAt(x, y)).join(""),
  );
}

/** A small room in which each direction has its own effort, which may be 0, or is barred. */
function randomRoom(seed) {
  const random = randomStream(seed);
  const pick = (values) => values[below(random, values.length)];
  const efforts = pick([[1], [2, 4], [0, 1, 1], [1, 2, 3, 7], [0, 0, 5]]);
  const moves = DIRECTIONS.filter((_, at) => at === 0 || fraction(random) < 0.9).map(
    (picture, at) => `\nMove${"abcde"[at]}\n${pick(efforts)} stp, 100%\n${picture}\n`,
  );
  const [start, goal] = [below(random, 25), below(random, 50)];
  let coins = 0;
  const rows = draw(5, 5, (x, y) => {
    if (5 * y + x === start) return "@";
    if (5 * y + x === goal) return "G";
    return fraction(random) < 0.35 && coins++ < 7 ? "*" : pick(".....#");
  });
  const rules = `${MARKS}hero: crouching\n${moves.join("")}`;
  return coins === 0 ? undefined : puzzleOf(rows, { rules });
}

/** Holds branch and cut alone against plain search, and returns how often it settled the level. */
function timesSettled(drawPuzzle, runs) {
  let settled = 0;
  const property = fc.property(seeds, (seed) => {
    const puzzle = drawPuzzle(seed);
    const run = puzzle && new Run(puzzle, new Memory());
    const plain = run?.task.goals.length > 0 && plainSearch(puzzle);
    fc.pre(!!plain);
    const { task, ledger } = run;
    finish(ground(run, task.memory));
    if (!ledger.isSettled) finish(shortestTour(run, task.memory));
    const least = plain.points[0]?.effort ?? Infinity;
    expect(ledger.lowerBound).toBeLessThanOrEqual(least);
    if (ledger.best) expect(checkedEffort(puzzle, ledger.best.actions)).toBe(least);
    if (ledger.isSettled) settled++;
  });
  fc.assert(property, { numRuns: runs });
  return settled;
}

test("with nothing to smash, branch and cut alone gives the answer of plain search", () => {
  expect(timesSettled(randomRoom, numRuns)).toBe(numRuns);
});

test("in random games, neither the count of goals nor the shortest tour exceeds the best plan", () => {
  expect(timesSettled(randomGame, numRuns)).toBeGreaterThan(numRuns / 2);
});

test("in rooms that make it branch, it agrees with the Held-Karp dynamic programme", () => {
  const property = fc.property(seeds, (seed) => {
    const random = randomStream(seed);
    const cells = Array.from({ length: 49 }, () => (fraction(random) < 0.1 ? "#" : "."));
    for (const tile of `${"*".repeat(16)}@`) cells[below(random, 49)] = tile;
    const puzzle = puzzleOf(cells.join("").match(/.{7}/g), { rules: TOP_DOWN });
    const [first, second] = [shortestTour, prove].map((search) => {
      const run = new Run(puzzle, new Memory());
      finish(ground(run, run.task.memory));
      finish(until(() => run.ledger.isSettled, search(run, run.task.memory)));
      return [run.ledger.lowerBound, run.ledger.upperBound];
    });
    expect(first).toEqual(second);
  });
  fc.assert(property, { numRuns });
});

test.each([
  [16, 8, 255],
  [9, 4, 80],
  // One colour of a chessboard has a cell more, so a start on the other costs a step.
  [9, 3, 81],
])(
  "a room of side %i full of coins, from column %i, is proven to take %i",
  (side, column, least) => {
    const rows = draw(side, side, (x, y) => (x === column && y === 4 ? "@" : "*"));
    const { status, lowerBound } = createSolver(puzzleOf(rows, { rules: TOP_DOWN })).advance(
      300_000,
    );
    expect([status, lowerBound]).toEqual(["optimal", least]);
  },
);

test("the work for the first plan of a long level is in proportion to its length", () => {
  const rules = read("examples/games/platformer.rules").replace(
    "E o: empty",
    "E: empty\ntile o: coin",
  );
  const workFor = (width) => {
    const random = randomStream(1);
    const rows = draw(width, 8, (x, y) => {
      if (y === 7 || (y === 4 && x % 9 > 5)) return "X";
      return x > 2 && y > 2 && fraction(random) < 0.06 ? "o" : "-";
    });
    const solver = createSolver(puzzleOf(rows, { rules }));
    let work = 0;
    while (!solver.advance(1000).plan) work += 1000;
    return work;
  };
  expect(workFor(2000)).toBeLessThan(5 * workFor(500));
});
