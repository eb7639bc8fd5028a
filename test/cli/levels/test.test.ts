import { describe, expect, test } from "vitest";
import { binPath, getaway, scratch } from "../../support/cli.js";
import { DOOR, DOOR_ROWS } from "../../levels/support.js";

const SOLVER = [process.execPath, binPath("getaway"), "solve"];

function judge(command, options = [], files = { "cases/door.txt": DOOR }) {
  const cases = Object.keys(files)[0].split("/")[0];
  return getaway(["test", "--cases", cases, ...options, "--", ...command], { cwd: scratch(files) });
}

test("a folder's cases run in order, against their .out or else the solver", () => {
  const files = { "c/b.txt": DOOR, "c/a.txt": "9\no\n|", "c/a.out": "Required Effort: 0\nDrop" };
  const { status, stdout } = judge(SOLVER, [], files);
  expect(status).toBe(0);
  expect(stdout).toMatch(/^pass {2}a .*\npass {2}b .*\n2 passed, 0 failed\n$/);
});

test("with {P}, the command gets P there and only the map as input", () => {
  const { stdout } = judge(["sh", "-c", "echo P={P} $(wc -l)"]);
  expect(stdout).toContain('"P=50 4"');
});

test.each([
  ["echo 'There is no hope!'", /there is a plan/],
  ["true", /malformed: the answer is empty/],
  ["printf 'oh\\033no' >&2; exit 7", /exit code 7, after "oh\\x1bno"/],
  ["kill -9 $$", /killed by SIGKILL/],
  ["yes", /over 64 MB of output/],
  ["sleep 600 & sleep 600", /over the time limit of 0.2 s/, ["--time-limit", "0.2"]],
])("%s fails", (script, message, options = []) => {
  const { status, stdout } = judge(["sh", "-c", script], options);
  expect(status).toBe(1);
  expect(stdout).toMatch(message);
  expect(stdout).toMatch(/\n0 passed, 1 failed\n$/);
});

describe("listed efforts", () => {
  const lines = [23, 22, 24, null].map((effort) =>
    JSON.stringify({ chance: 50, map: DOOR_ROWS, effort }),
  );
  const results = (...options) =>
    JSON.parse(judge(SOLVER, ["--json", ...options], { "a.jsonl": lines.join("\n") }).stdout);

  test("decide the verdict", () => {
    const messages = [/^correct/, /^not the least/, /beats the listed/, /beats the listed/];
    expect(results()).toMatchObject({
      version: 1,
      passed: 1,
      failed: 3,
      cases: messages.map((message) => ({ message: expect.stringMatching(message) })),
    });
  });

  test("do not hold for another P", () => {
    expect(results("-p", "81")).toMatchObject({ passed: 4, failed: 0 });
  });
});

test.each([
  [["node solver.js"], undefined, /no shell is involved/],
  [["no-such-solver"], undefined, /cannot run "no-such-solver": not found/],
  [["true"], { "cases/notes.md": "" }, /holds no .txt cases/],
  [["true"], { "cases/a.txt": "5\n?" }, /a.txt: line 2, column 1/],
  [["true"], { "a.jsonl": "\n{" }, /a.jsonl: line 2: not valid JSON/],
])("%j on %j is bad input", (command, files, message) => {
  const expected = { status: 2, stdout: "", stderr: expect.stringMatching(message) };
  expect(judge(command, [], files)).toEqual(expected);
});

test("empty lines that were dropped above a map get their note", () => {
  const cwd = scratch({ "gap.txt": "5\n\no\n|\n" });
  const { stderr } = getaway(["test", "--cases", ".", "--", "true"], { cwd });
  expect(stderr).toMatch(/^getaway: gap: dropped 1 empty line/);
});

describe("--fuzz", () => {
  const NO_HOPE = ["echo", "There is no hope!"];

  test("passes a right solver", () => {
    const { status, stdout } = getaway(["test", "--fuzz", "2", "--", ...SOLVER, "-p", "{P}"]);
    expect([status, stdout]).toEqual([0, "2 passed, 0 failed\n"]);
  });

  test("prints a failure with both answers, and saves a case that fails again", () => {
    const cwd = scratch({});
    const run = getaway(["test", "--fuzz", "9", "--save", "bug.txt", "--", ...NO_HOPE], { cwd });
    expect(run.status).toBe(1);
    expect(run.stdout).toMatch(/shrunk to 1x2:\n {4}\d+\n {4}o\n {4}\|\n/);
    expect(run.stdout).toMatch(/answer:\n {4}There is no hope!\n\nA right answer:\n {4}Required/);
    const again = getaway(["test", "--cases", "bug.txt", "--", ...NO_HOPE], { cwd });
    expect(again.stdout).toMatch(/^FAIL {2}bug .*there is a plan/);
  });

  test.each([
    [["--fuzz", "1", "--save", "solver.py"], /will not replace solver.py: it is not empty/],
    [["--fuzz", "5", "--save", "mine.txt"], /will not replace mine.txt/],
    [["--save", "bug.txt"], /--save needs --fuzz/],
    [["--fuzz", "1", "--cases", "."], /cannot be used with/],
  ])("%j is refused", (options, message) => {
    const cwd = scratch({ "solver.py": "print(1)", "mine.txt": "50\no\n|\n" });
    const expected = { status: 2, stdout: "", stderr: expect.stringMatching(message) };
    expect(getaway(["test", ...options, "--", "true"], { cwd })).toEqual(expected);
  });
});
