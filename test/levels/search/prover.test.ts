import fc from "fast-check";
import { expect, test } from "vitest";
import { below, randomStream } from "../../../src/base/random.js";
import { SOLID } from "../../../src/levels/rules/cell-kinds.js";
import { smashLandmarks } from "../../../src/levels/search/heuristics/smash-landmarks.js";
import { Run } from "../../../src/levels/search/run.js";
import { prove } from "../../../src/levels/search/searches/prover/prover.js";
import { ground } from "../../../src/levels/search/searches/prune.js";
import { Memory } from "../../../src/levels/search/stores/memory.js";
import { until } from "../../../src/levels/search/work.js";
import { puzzleOf } from "../../../src/levels/solve.js";
import { read } from "../support.js";
import { randomGame } from "./games.js";
import { plainSearch } from "./plain-search.js";
import { checkedEffort, finish } from "./support.js";

const numRuns = Number(process.env.TEST_RUNS ?? 150);
const seeds = fc.noShrink(fc.noBias(fc.nat()));
const DIGGER = read("examples/games/digger.rules");

/** Floors to dig through, and a ladder back up, so that a plan may come to its old holes. */
function randomDig(seed) {
  const random = randomStream(seed);
  const pick = (values) => values[below(random, values.length)];
  const mixes = pick([
    ["....-", "bbbB", "b..", "bbB.", "...B"],
    [".", "bbbB", "bb.", "b.B", "..."],
  ]);
  const rows = mixes.map((mix) => Array.from({ length: 5 }, () => pick(mix)));
  const ladder = pick([0, 0, 2]);
  for (const row of rows) row[ladder] = "#";
  for (let coins = 2 + below(random, 3); coins > 0; coins--)
    rows[pick([0, 2, 2, 3, 4])][pick([1, 3, 4])] = "G";
  rows[0][below(random, 2)] = "M";
  const level = rows.map((row) => row.join(""));
  return level.join("").includes("G") ? puzzleOf(level, { rules: DIGGER }) : undefined;
}

test.each([
  ["digs", randomDig],
  ["games", randomGame],
])("in random %s, the prover alone gives the answer of plain search", (_, draw) => {
  let smashing = 0;
  const property = fc.property(seeds, (seed) => {
    const puzzle = draw(seed);
    const run = puzzle && new Run(puzzle, new Memory());
    const plain = run?.task.goals.length > 0 && plainSearch(puzzle);
    fc.pre(!!plain);
    const { task, ledger } = run;
    finish(ground(run, task.memory));
    finish(until(() => ledger.isSettled, prove(run, task.memory)));
    expect(checkedEffort(puzzle, ledger.best?.actions ?? null)).toBe(
      plain.points[0]?.effort ?? null,
    );
    if (ledger.best?.actions.some(({ smashes }) => smashes.length > 0)) smashing++;
  });
  fc.assert(property, { numRuns });
  expect(smashing).toBeGreaterThan(numRuns / 30);
});

test("in random digs, plain search finds no plan once the cells of a landmark are solid", () => {
  let count = 0;
  const property = fc.property(seeds, (seed) => {
    const puzzle = randomDig(seed);
    const run = puzzle && new Run(puzzle, new Memory());
    fc.pre(run?.task.goals.length > 0);
    const { task } = run;
    finish(ground(run, task.memory));
    const landmarks = finish(smashLandmarks(task, task.memory, 32));
    expect(new Set(landmarks.flat()).size).toBe(landmarks.flat().length);
    for (const landmark of landmarks) {
      const cells = puzzle.map.cells.slice();
      for (const cell of landmark) cells[task.cellIndex(cell)] = SOLID;
      const plain = plainSearch({ ...puzzle, map: { ...puzzle.map, cells } });
      expect(plain?.points ?? []).toEqual([]);
      if (plain) count++;
    }
  });
  fc.assert(property, { numRuns });
  expect(count).toBeGreaterThan(numRuns / 10);
});
