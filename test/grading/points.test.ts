import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { plainAgent } from "../../src/maze/agent/plain.js";
import { starterAgent } from "../../src/maze/agent/starter.js";
import { parseGrades } from "../../src/maze/formats/grades.js";
import { pointsFor, rowsOf } from "../../src/maze/judging/gradebook.js";
import { makeCsv, makeLeaderboard } from "../../src/maze/judging/leaderboard.js";
import { DEFAULT_RUN, seedsOf } from "../../src/maze/judging/run.js";
import { figuresFor } from "../../src/maze/judging/score.js";
import { NO_GAMES, withGame } from "../../src/maze/judging/statistics.js";
import { playReference } from "../../src/grading/references.js";
import { inRepo } from "../support/cli.js";
import { record } from "./support.js";

const BASELINES = [
  { escaped: 540, points: 50 },
  { escaped: 780, points: 80 },
  { escaped: 990, points: 100 },
];
const summary = (records) =>
  rowsOf(records, BASELINES).map((row) => [row.rank, row.name, row.points, row.verdict]);

test("every agent that passes is above every one that fails, however many mazes that one escapes", () => {
  expect(
    summary([
      record("slightly slow", { mazes: 990, escaped: 985, moves: 200_001 }),
      record("317 a maze, stored", { escaped: 830, moves: 317_000 }),
      record("blank", { escaped: 990, moves: 120_000 }, { blank: "a copy" }),
      record("just passes", { escaped: 750, moves: 200_000 }),
      record("passes sooner", { escaped: 750, moves: 150_000 }),
      record("by hand", { mazes: 0 }, { blank: "a PDF", mark: 30 }),
      record("does not build", { mazes: 0 }),
    ]),
  ).toEqual([
    [1, "passes sooner", 76.3, "SUCCESS"],
    [2, "just passes", 76.3, "SUCCESS"],
    [3, "slightly slow", 76.1, "FAILURE"],
    [4, "317 a maze, stored", 48.5, "FAILURE"],
    [5, "does not build", 0, "FAILURE"],
    [null, "blank", null, "SUCCESS"],
    [null, "by hand", 30, null],
  ]);
});

/** The grade of an agent in process. `alter` gets each reply, with the numbers of its maze and move. */
async function graded(name, newAgent, alter = (reply) => reply) {
  const run = { ...DEFAULT_RUN, mazes: 100 };
  let [totals, move] = [NO_GAMES, 0];
  const games = [];
  const altered = (agent) => ({
    hear(line) {
      move = line[0] === "-" ? -1 : move + 1;
      const reply = agent.hear(line);
      return reply && alter(reply, games.length, move, line);
    },
  });
  await playReference(() => altered(newAgent()), {
    run,
    seeds: seedsOf(run),
    moveLimit: figuresFor(run).moves,
    onGame: (_, game) => (games.push(game), (totals = withGame(totals, game))),
  });
  return { ...record(name, totals, { run }), games };
}

test("the run stops at the move limit, and crashing gains nothing in points or in rank", async () => {
  const original = await graded("original", starterAgent);
  expect(original.totals.moves).toBe(20_001);
  const lost = original.games.map(({ outcome, moves }) => outcome === "eaten" && moves);
  const last = lost.findLastIndex(Boolean);
  const crashers = [
    (reply, maze, move) => (move === lost[maze] ? "crash" : reply),
    (reply, maze, move) => (maze === last && move === lost[maze] ? "crash" : reply),
    (reply, maze) => (lost[maze] ? "crash" : reply),
    (reply, _, move) => (move > 600 ? "crash" : reply),
  ];
  for (const alter of crashers) {
    const [first, second] = rowsOf(
      [await graded("crash", starterAgent, alter), original],
      BASELINES,
    );
    expect([first.name, second.rank]).toEqual(["original", 2]);
    expect(second.points).toBeLessThanOrEqual(first.points);
  }
});

test("the plain agent passes a short run, whose figures are in proportion", async () => {
  const [row] = rowsOf([await graded("plain", plainAgent)], BASELINES);
  expect(row).toMatchObject({ verdict: "SUCCESS", mazes: 100, escaped: 86, moves: 18_181 });
});

test.each([
  [0, [10, 20, 30], 0],
  [5, [10, 20, 30], 25],
  [25, [10, 20, 30], 90],
  [99, [10, 20, 30], 100],
  [10, [20, 10, 30], 80],
  [5, [20, 10, 30], 40],
  [1, [0, 0, 0], 100],
])("%d escapes against %j earn %d points", (escaped, marks, points) => {
  const baselines = [50, 80, 100].map((points, index) => ({ points, escaped: marks[index] }));
  expect(pointsFor(escaped, baselines)).toBe(points);
});

const stored = (version) =>
  readFileSync(inRepo(`test/fixtures/referee/grades-v${version}.jsonl`), "utf8");
const rowsIn = (text) => rowsOf(parseGrades(text, "fixture").records, BASELINES);

test("a grades file of version 1 is still read, and a team is no copy of itself", () => {
  expect(rowsIn(stored(1))).toMatchObject([
    { rank: 1, name: "Student 1", id: "01", points: 0, moves: 122, sameAs: [] },
    { rank: 1, name: "Student 2", id: "02", points: 0, moves: 122, sameAs: [] },
    { name: "Student 3", points: null, problem: expect.stringContaining("no source file") },
  ]);
});

test.each([
  [`"sameAs":[]`, `"sameAs":["the starter"]`, null],
  [`"problem":""`, `"problem":"exited with code 1: No module named 'numpy'"`, null],
  [`"problem":""`, `"problem":"exited with code 1"`, 0],
])("a grade of version 2 with %s as %s has %j points", (from, to, points) => {
  expect(rowsIn(stored(2).replace(from, to))).toMatchObject([{ points }]);
});

test("the table shows points, verdict and lateness, and a long note widens no other row", () => {
  const problem = "x".repeat(90);
  const records = [record("a", { escaped: 780 }, { late: true }), record("b", {}, { problem })];
  expect(makeLeaderboard(rowsOf(records, BASELINES)).split("\n")).toEqual([
    "rank  name  id  points  verdict  late  escaped  mazes  moves  broken  notes",
    "   1  a     7       80  SUCCESS  LATE      780   1000      0       0",
    `   2  b     7        0  FAILURE              0   1000      0       0  ${problem}`,
    "",
  ]);
});

test.each([
  ["+1", "'+1"],
  ["-1", "'-1"],
  ["@SUM(A1)", "'@SUM(A1)"],
  [" =1", "' =1"],
  ["\t=1", "\\x09=1"],
  ["a;=1", `"a;'=1"`],
  [`=A("b",1)`, `"'=A(""b"",1)"`],
  ["a\nb", "a\\x0ab"],
])("the name %j is text in CSV", (name, field) => {
  const [, line] = makeCsv(rowsOf([record(name)], BASELINES)).split("\r\n");
  expect(line).toBe(`1,${field},7,0,FAILURE,,0,1000,0,0,0,0,,,`);
});
