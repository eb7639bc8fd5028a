/** Limits hold outside the search too. Nothing here is judged by the clock. */
import { once } from "node:events";
import { readdirSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { createFrontierSearch, createSolver } from "../../../src/levels/search/solver.js";
import { isSurelySafest } from "../../../src/levels/search/searches/products.js";
import { makePlan } from "../../../src/levels/search/plans.js";
import { puzzleOf } from "../../../src/levels/solve.js";
import { explainPlan } from "../../../src/levels/explain/explain.js";
import { createNoHopeSearch } from "../../../src/levels/search/no-hope.js";
import { makePddl } from "../../../src/levels/pddl.js";
import { getaway, scratch } from "../../support/cli.js";
import { DOOR, DOOR_ROWS, hardRows, jsonLines, start } from "../../levels/support.js";

const STEP = " o.          o\n |.   -->    |\nx#         x#\n";
const TIES = `Step\n1 stp, 50%, mirror\n${STEP}\nCrouch\n2 stp, 25%\n o\n |   -->   %\nx#        x#\n`;

const corridor = (length) =>
  `0\n#o${" ".repeat(length)}\n#|${" ".repeat(length)}\n${"#".repeat(length + 2)}\n`;

/** A rule that smashes so many cells beside the head. */
const wideRule = (width) =>
  `Wide\n1 stp, 90%\nxo${"!".repeat(width)}     xo${"_".repeat(width)}\n |${" ".repeat(width)} -->  |\n`;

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
});

describe("output", () => {
  const long = puzzleOf(corridor(5000), { rules: TIES });
  const plan = Array(5001).fill(long.actions[0]);

  test("of risky steps goes on once the chance is too small to show", () => {
    const lines = [...explainPlan(long, plan)].slice(3);
    const soFar = lines.map((line) => line.split(" ").at(-1));
    expect(soFar.slice(11, 14)).toEqual(["0.02%", "0.01%", "<0.01%"]);
    expect(lines.at(-1)).toMatch(/^5001 +Step Right +2 +5002 +50% +<0.01%$/);
  });

  test("of PDDL that would be vast is refused", () => {
    const row = "!".repeat(10_000);
    const rules = `${wideRule(5000)}\nStep\n1 stp, 90%\nxo!     x o\n |! -->   |\n`;
    const puzzle = puzzleOf([`o${row.repeat(2)}`, `|${row.repeat(2)}`], { rules, chance: 0 });
    expect(() => makePddl(puzzle)).toThrow(/limit of 1 million PDDL actions/);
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

  test.each([
    ["--memory-limit", "100", "--memory-limit ran out"],
    ["--time-limit", "0.01", "--time-limit ran out"],
  ])(
    "that passes its %s outside a search is ended, and changes no file",
    (option, limit, message) => {
      const cwd = scratch({
        case: corridor(1_300_000),
        answer: `Required Effort: 1\n${"Crouch\nStand\n".repeat(3e5)}`,
      });
      const ended = getaway(["show", "case", "answer", "--svg", "a.svg", option, limit], { cwd });
      expect(ended).toMatchObject({ status: 3, stderr: expect.stringContaining(message) });
      expect(readdirSync(cwd).sort()).toEqual(["answer", "case"]);
    },
  );

  test("gives the same answer from a thread, also for standard input", () => {
    const input = corridor(100_000);
    const limited = getaway(["solve", "--time-limit", "60", "--memory-limit", "500"], { input });
    expect(limited).toEqual(getaway(["solve"], { input }));
    expect(limited.stdout).toMatch(/^Required Effort: 100001\n/);
  });

  test("on a thread is stopped by Ctrl-C with what it knows", async () => {
    const folder = scratch({ "a.txt": DOOR, "b.txt": `0\n${hardRows().join("\n")}\n` });
    const { child, ended } = start(["check", folder, "--time-limit", "100"]);
    await once(child.stdout, "data");
    child.kill("SIGINT");
    expect(await ended).toMatchObject({
      status: 3,
      stderr: expect.stringContaining("interrupted"),
    });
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
    const { child, ended } = start(["solve", "--batch"]);
    child.stdin.end(quick.repeat(45) + hard() + quick);
    await linesFrom(child, 45);
    child.kill("SIGTERM");
    expect(jsonLines((await ended).stdout)).toHaveLength(45);
  });

  test("keep the order of their lines", () => {
    const input = quick + line(0, corridor(60_000)) + quick.repeat(40);
    const { status, stdout } = getaway(["solve", "--batch", "--jobs", "2"], { input });
    expect(jsonLines(stdout).map((it) => it.effort)).toEqual([23, 60_001, ...Array(40).fill(23)]);
    expect(status).toBe(0);
  });
});
