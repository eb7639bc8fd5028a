/** Limits hold outside the search too. Nothing here is judged by the clock. */
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, describe, expect, test } from "vitest";
import { OverBudget } from "../../src/base/errors.js";
import { chunksOf, joined, jsonOf, mapped } from "../../src/base/pieces.js";
import { writeFiles } from "../../src/cli/office/output.js";
import { checkFits, guard, inTime, postpone, setLimits } from "../../src/node/limits.js";
import { freeBytes } from "../../src/node/memory.js";
import { answerLines } from "../../src/office/batch.js";
import { runSearch } from "../../src/office/budget.js";
import { puzzleGame } from "../../src/office/formats/builtin.js";
import { createFrontierSearch } from "../../src/office/search/frontier.js";
import { isSurelySafest } from "../../src/office/search/pareto/products.js";
import { makePlan } from "../../src/office/search/plans.js";
import { createSolver } from "../../src/office/search/solver.js";
import { puzzleOf } from "../../src/office/solve.js";
import { explainPlan } from "../../src/office/tools/explain.js";
import { createNoHopeSearch } from "../../src/office/tools/no-hope.js";
import { makePddl } from "../../src/office/tools/pddl.js";
import { planSvg } from "../../src/office/tools/plan-svg.js";
import { getaway, scratch } from "../support/cli.js";
import { DOOR, DOOR_ROWS, errorOf, hardRows, jsonLines, start } from "./support.js";

const STEP = " o.          o\n |.   -->    |\nx#         x#\n";
const TIES = `Step\n1 stp, 50%, mirror\n${STEP}\nCrouch\n2 stp, 25%\n o\n |   -->   %\nx#        x#\n`;

const corridor = (length) =>
  `0\n#o${" ".repeat(length)}\n#|${" ".repeat(length)}\n${"#".repeat(length + 2)}\n`;

/** A rule that smashes so many cells beside the head. */
const wideRule = (width) =>
  `Wide\n1 stp, 90%\nxo${"!".repeat(width)}     xo${"_".repeat(width)}\n |${" ".repeat(width)} -->  |\n`;

afterEach(() => setLimits({}));

describe("a search", () => {
  test("for a frontier with many tied chances pauses, and does linear work", () => {
    const puzzle = puzzleOf(corridor(10_000), { rules: TIES });
    const plan = makePlan(Array(10_000).fill(puzzle.actions[0]));
    const slices = [...isSurelySafest(plan, plan.risk, puzzle.actions)];
    expect(slices.length).toBeGreaterThan(5000);
    const { status, plans } = createFrontierSearch(puzzle).advance(200_000);
    expect([status, plans.map(({ length }) => length)]).toEqual(["optimal", [10_001]]);
  });

  test("for the reachable cells pauses, and is charged for its memory", () => {
    const puzzle = puzzleOf(corridor(20_000).replace(/ \n/g, "#\n"), {});
    const search = createNoHopeSearch(puzzle);
    const stopped = { kind: "sealed", reach: undefined };
    expect(search.advance(10_000)).toEqual({ status: "searching", reason: stopped });
    expect(search.advance(Infinity).reason).toMatchObject({ reach: { exact: true } });
    const starved = createNoHopeSearch(puzzle, { memoryBytes: 2 ** 20 });
    expect(starved.advance(Infinity)).toEqual({ status: "unknown", reason: stopped });
  });

  test("is charged for a wide rule, also when its masks are cached", () => {
    const puzzle = puzzleOf(DOOR, { rules: wideRule(100_000) });
    const statusWith = (megabytes) =>
      createSolver(puzzle, { memoryBytes: megabytes * 2 ** 20 }).advance(Infinity).status;
    expect([4, 16, 4].map(statusWith)).toEqual(["unknown", "hopeless", "unknown"]);
  });

  test("with a step that never ends is stopped with what it knew", () => {
    const advance = (work) => {
      while (work > 0);
      return { status: "searching" };
    };
    const result = runSearch({ start: () => ({ advance }) }, { timeLimit: 0.01, guard });
    expect(result).toEqual({ status: "searching" });
  });
});

describe("other work", () => {
  function* endless() {
    for (;;) yield "";
  }

  test("that never ends is stopped by the time limit, and changes no file", () => {
    const folder = scratch({ a: "old" });
    setLimits({ timeLimit: 0.01 });
    const error = errorOf(() =>
      writeFiles([join(folder, "a"), "new"], [join(folder, "b"), endless()]),
    );
    expect(error).toBeInstanceOf(OverBudget);
    expect(error.message).toMatch(/--time-limit ran out while writing/);
    expect([readdirSync(folder), readFileSync(join(folder, "a"), "utf8")]).toEqual([["a"], "old"]);
    postpone(1e6);
    expect(inTime("adding", () => 1 + 1)).toBe(2);
  });

  test("is refused if it cannot fit, unless it is small", () => {
    setLimits({ memoryLimit: 1 });
    checkFits("this", 2 ** 20);
    expect(() => checkFits("that", 2 ** 30)).toThrow(/that takes about 1024 MB.*--memory-limit/);
  });

  test("on macOS counts more than the empty pages as free", () => {
    expect([freeBytes("darwin", 1, 80), freeBytes("darwin", 50, 80)]).toEqual([20, 50]);
    expect(freeBytes("linux", 1, 80)).toBe(1);
  });
});

describe("output", () => {
  const long = puzzleOf(corridor(5000), { rules: TIES });
  const plan = Array(5001).fill(long.actions[0]);

  test.each([
    ["SVG", () => planSvg(long.map, plan, "")],
    ["PDDL", () => makePddl(long).domain],
    ["JSON", () => jsonOf({ plan })],
  ])("as %s comes in small chunks", (_, make) => {
    const lengths = Array.from(chunksOf(make()), ({ length }) => length);
    expect(lengths.length).toBeGreaterThan(10);
    expect(Math.max(...lengths)).toBeLessThan(70_000);
  });

  test("as JSON is what JSON.stringify gives", () => {
    const value = { a: [1, 'x"', null, [], { b: undefined }], c: Infinity };
    const lazy = { ...value, d: mapped([1, 2], (x) => ({ x })) };
    expect(joined(jsonOf(lazy))).toBe(JSON.stringify({ ...value, d: [{ x: 1 }, { x: 2 }] }));
  });

  test("of risky steps goes on once the chance is too small to show", () => {
    const lines = [...explainPlan(long, plan)].slice(3);
    const soFar = lines.map((line) => line.split(" ").at(-1));
    expect(soFar.slice(11, 14)).toEqual(["0.02%", "0.01%", "<0.01%"]);
    expect(lines.at(-1)).toMatch(/^5001 +Step Right +2 +5002 +50% +<0.01%$/);
  });

  test("of PDDL that would be vast is refused before any is made", () => {
    const row = "!".repeat(10_000);
    const rules = `${wideRule(5000)}\nStep\n1 stp, 90%\nxo!     x o\n |! -->   |\n`;
    const puzzle = puzzleOf([`o${row.repeat(2)}`, `|${row.repeat(2)}`], { rules, chance: 0 });
    expect(() => makePddl(puzzle)).toThrow(/limit of 512 MB of PDDL/);
  });
});

describe("a command", () => {
  // Node itself fails if the heap passes this size.
  const env = { ...process.env, NODE_OPTIONS: "--max-old-space-size=24" };

  test("verifies a long answer without holding its steps", () => {
    const cwd = scratch({
      case: DOOR,
      answer: `Required Effort: 1\n${"Crouch\nStand\n".repeat(400_000)}`,
    });
    const { status, stdout } = getaway(["verify", "case", "answer"], { cwd, env });
    expect([status, stdout]).toEqual([1, expect.stringContaining("after 800000 steps")]);
  });

  test("refuses a line of a batch that is too long for its memory, and goes on", () => {
    const cases = ["a".repeat(9e6), ""].map((x) => JSON.stringify({ map: DOOR, x }));
    const { stdout } = getaway(["solve", "--batch", "--memory-limit", "100"], {
      input: cases.join("\n"),
    });
    expect(jsonLines(stdout)).toMatchObject([
      { error: expect.stringContaining("--memory-limit") },
      { effort: 23 },
    ]);
  });

  test("refuses a level that it has no memory to read, and check goes on", () => {
    const cwd = scratch({ "a.txt": `0\no\n|\n${" \n".repeat(1e6)}`, "b.txt": DOOR });
    const run = (...args) => getaway([...args, "--memory-limit", "100"], { cwd });
    const refusal = expect.stringMatching(/reading a.txt takes about \d+ MB.*--memory-limit/);
    expect(run("solve", "a.txt")).toEqual({ status: 3, stdout: "", stderr: refusal });
    const { status, stdout } = run("check", "a.txt", "b.txt", "--json");
    expect(status).toBe(3);
    expect(jsonLines(stdout)).toMatchObject([
      { outcome: "undecided", problems: [{ message: refusal }] },
      { outcome: "passed" },
    ]);
  });
});

describe("several jobs", () => {
  const line = (chance, map) => `${JSON.stringify({ chance, map })}\n`;
  const quick = line(50, DOOR_ROWS);
  const hard = () => line(0, hardRows());

  const linesFrom = (child, count) =>
    new Promise((resolve) => {
      child.stdout.on(
        "data",
        (chunk) => (count -= String(chunk).split("\n").length - 1) > 0 || resolve(count),
      );
    });

  test("a hard line holds back no earlier answer", async () => {
    const texts = [quick, line(0, corridor(60_000)), quick];
    const lines = texts.map((text, index) => ({ number: index + 1, text }));
    const { answers } = await answerLines(lines, { game: puzzleGame(), memoryLimit: 1 });
    expect(answers.map(({ status }) => status)).toEqual(["optimal"]);

    const { child, ended } = start(["solve", "--batch"]);
    child.stdin.end(quick.repeat(45) + hard() + quick);
    await linesFrom(child, 45);
    child.kill("SIGTERM");
    expect(jsonLines((await ended).stdout)).toHaveLength(45);
  });

  // This fits in 230 MB, but not in one thread's share of them.
  const large = corridor(150_000);
  const flags = ["--jobs", "2", "--memory-limit", "230", "--json"];

  test("solve a line that needs all the memory", () => {
    const input = quick + line(0, large) + quick.repeat(40);
    const { status, stdout } = getaway(["solve", "--batch", ...flags], { input });
    expect(jsonLines(stdout).map((it) => it.status)).toEqual(Array(42).fill("optimal"));
    expect(status).toBe(0);
  });

  test("check such a level, and print it before a later one that never ends", async () => {
    const folder = scratch({ "a.txt": large, "b.txt": `0\n${hardRows().join("\n")}\n` });
    const { child, ended } = start(["check", folder, ...flags]);
    await linesFrom(child, 1);
    child.kill("SIGTERM");
    expect(jsonLines((await ended).stdout)).toMatchObject([{ status: "optimal" }]);
  });
});
