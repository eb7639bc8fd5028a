import { expect, test } from "vitest";
import { effortOf, replay } from "../../../src/office/rules/replay.js";
import { anyPlan } from "../../../src/office/search/any-plan.js";
import { plainCostsOf } from "../../../src/office/search/bounds/cost-function.js";
import { SearchContext } from "../../../src/office/search/context.js";
import { optimalPlan } from "../../../src/office/search/forward/optimal.js";
import { pruneGraph } from "../../../src/office/search/forward/pruning.js";
import { OUTSIDE } from "../../../src/office/search/graph/graph.js";
import { literalOf, OPEN } from "../../../src/office/search/graph/literal.js";
import { Projection } from "../../../src/office/search/regression/abstraction.js";
import { createSoftlockSearch } from "../../../src/office/search/softlocks.js";
import { createSolver } from "../../../src/office/search/solver.js";
import { Memory } from "../../../src/office/search/stores/memory.js";
import { finish } from "../../../src/office/search/task.js";
import { puzzleOf as puzzleUnder } from "../../../src/office/solve.js";
import { jsonLines, read } from "../support.js";
import { checkedEffort, puzzleOf, readCases, runToEnd } from "./support.js";

const spy = read("examples/office/spy.rules");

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
      const { effort } = plainCostsOf(puzzle.actions);
      const least = checkedEffort(puzzle, runToEnd(createSolver(puzzle, { tuning: alone })).plan);
      const context = new SearchContext(puzzle, {});
      finish(pruneGraph(context.graph));
      if (context.graph.firstInto(OUTSIDE) < 0) prunedAway++;
      expect(finish(context.cheapest(effort)).plan?.effort ?? null).toBe(least);
      const bounds = [0];
      const edges = finish(optimalPlan(context.graph, new Memory(), (bound) => bounds.push(bound)));
      expect(edges ? context.keep(edges).effort : null).toBe(least);
      expect(bounds.every((bound) => bound <= (least ?? Infinity))).toBe(true);
      const plan = finish(anyPlan(puzzle, effort, {}));
      expect(plan ? replay(puzzle.map, plan).escapes : false).toBe(least !== null);
      if (plan) expect(effortOf(plan)).toBeGreaterThanOrEqual(least);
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
  expect([5, 6, 7].map((cell) => projection.keeps(literalOf(cell, OPEN)))).toEqual([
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
  const plan = finish(anyPlan(puzzle, plainCostsOf(puzzle.actions).effort, {}));
  expect(replay(puzzle.map, plan).escapes).toBe(true);
});
