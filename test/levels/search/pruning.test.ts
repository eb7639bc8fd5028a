import { expect, test } from "vitest";
import { replay } from "../../../src/levels/rules/replay.js";
import { Projection } from "../../../src/levels/search/engines/regression/abstraction.js";
import { Run } from "../../../src/levels/search/run.js";
import { aStar } from "../../../src/levels/search/searches/a-star.js";
import { greedy } from "../../../src/levels/search/searches/greedy.js";
import { ground, prune } from "../../../src/levels/search/searches/prune.js";
import { sweepEffort } from "../../../src/levels/search/searches/sweeps.js";
import { createSoftlockSearch } from "../../../src/levels/search/softlocks.js";
import { createSolver } from "../../../src/levels/search/solver.js";
import { Memory } from "../../../src/levels/search/stores/memory.js";
import { literalOf, TRUE } from "../../../src/levels/search/task/literal.js";
import { puzzleOf as puzzleUnder } from "../../../src/levels/solve.js";
import { jsonLines, read } from "../support.js";
import { checkedEffort, finish, puzzleOf, readCases, runToEnd } from "./support.js";

const spy = read("examples/office/spy.rules");

/** What is known after pruning, and then one search alone. */
function ledgerAfter(puzzle, search = undefined) {
  const run = new Run(puzzle, new Memory());
  for (const each of search ? [ground, prune, search] : [ground, prune])
    finish(each(run, run.task.memory));
  return run.ledger;
}

test.each([
  ["the built-in rules", undefined],
  ["other rules", spy],
])(
  "under %s, pruning and the forward searches keep the answers of the sweeps alone",
  (_, rules) => {
    const alone = {
      radius: 2,
      expansions: 20,
      exhaustive: true,
      wasteBeforeHelp: Infinity,
      waitForPairs: Infinity,
    };
    let prunedAway = 0;
    for (const { map } of jsonLines(readCases("traps.jsonl")).slice(0, 120)) {
      const puzzle = puzzleUnder(map, { chance: 0, rules });
      const least = checkedEffort(puzzle, runToEnd(createSolver(puzzle, { tuning: alone })).plan);
      if (ledgerAfter(puzzle).isSettled) prunedAway++;
      for (const search of [sweepEffort, aStar]) {
        const { isSettled, best } = ledgerAfter(puzzle, search);
        expect([isSettled, checkedEffort(puzzle, best?.actions ?? null)]).toEqual([true, least]);
      }
      const { best, lowerBound } = ledgerAfter(puzzle, greedy);
      expect(lowerBound).toBe(least === null ? Infinity : 0);
      if (least !== null) expect(checkedEffort(puzzle, best.actions)).toBeGreaterThanOrEqual(least);
    }
    expect(prunedAway).toBeGreaterThan(0);
  },
);

test("rubble that no sweep can settle is proven hopeless by its mutexes", () => {
  const { map } = jsonLines(readCases("hard.jsonl")).find(
    ({ name }) => name === "dense-60x20-p0-s1001",
  );
  expect(createSolver(puzzleOf(map, { chance: 0 })).advance(300_000).status).toBe("hopeless");
});

test.each([
  ["dense-24x12-p0-s1058", 249],
  ["cave-40x16-p1-s1002", 312],
])("the costs of pairs let sweeps prove %s under other rules", (name, effort) => {
  const { map, chance } = jsonLines(readCases("hard.jsonl")).find(
    (it) => it.name === name && it.rules,
  );
  const { status, lowerBound } = createSolver(puzzleUnder(map, { chance, rules: spy })).advance(
    400_000,
  );
  expect([status, lowerBound]).toEqual(["optimal", effort]);
});

test("a projection grows with each failed replay, also when the last failure is on its pattern", () => {
  const projection = new Projection();
  projection.refine([5, 7]);
  projection.refine([5, 7]);
  expect([5, 6, 7].map((cell) => projection.keeps(literalOf(cell, TRUE)))).toEqual([
    true,
    false,
    true,
  ]);
});

test("many doors do not keep a level from being proven free of softlocks", () => {
  const rows = ["##", "#o", "#|", "##"].map(
    (row, y) => row + (y % 3 === 0 ? "##!#" : "!   ").repeat(40),
  );
  const result = runToEnd(createSoftlockSearch(puzzleOf(rows, { chance: 0 })));
  expect([result.status, result.labels < 10]).toEqual(["hopeless", true]);
});

test("a coin under thick floors is dug out by a stairway, and one that is walled in is hopeless", () => {
  const rules = read("examples/games/digger.rules");
  const level = (top) => [
    "M.........",
    top,
    "bbbbbbbbbb",
    "bbbbbbbbbb",
    "bbbbbbbbbb",
    "bbbbGbbbbb",
  ];
  const puzzle = puzzleUnder(level("bbbbbbbbbb"), { rules });
  const search = createSolver(puzzle);
  expect(checkedEffort(puzzle, search.advance(300_000).plan)).toBeGreaterThanOrEqual(20);
  expect(runToEnd(createSolver(puzzleUnder(level("BBBbbBBBBB"), { rules }))).status).toBe(
    "hopeless",
  );
});

test("polishing a plan does not take a smashable cell for a solid one", () => {
  const dash = "Dash\n0 stp, 100%\n o.         o\n |.  -->    |\nxS        xS\n";
  const rules = `version: 2\nactions: office\nedge left bottom: wall\nsymbol S: solid\n\n${dash}`;
  const puzzle = puzzleUnder(["o   ", "|   ", "!!!!"], { rules });
  const plan = ledgerAfter(puzzle, greedy).best.actions;
  expect(replay(puzzle.map, plan).escapes).toBe(true);
});
