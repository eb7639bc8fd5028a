import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { getaway, scratch } from "../../support/cli.js";
import { CAVE, CAVES } from "../../levels/games-support.js";
import { DOOR, hardRows, jsonLines } from "../../levels/support.js";

function game(files) {
  const cwd = scratch({ "cave.rules": CAVE, ...files });
  const run = (...args) => getaway([...args, "--rules", "cave.rules"], { cwd });
  return { cwd, run };
}

test("every level below a folder is checked, and a faulty one decides the exit code", () => {
  const { run } = game({
    "levels/a.txt": "@?G\n###\n",
    "levels/deep/b.txt": CAVES.walled,
    "levels/deep/c.txt": CAVES.gap,
    "levels/notes.md": "no level",
    "levels/settings.json": "{}",
  });
  const { status, stdout } = run("check", "./levels/", "levels/a.txt", "--json");
  expect(jsonLines(stdout)).toMatchObject([
    { name: "levels/a.txt", ok: false, status: "invalid", error: expect.stringContaining("?") },
    { name: "levels/deep/b.txt", ok: false, status: "hopeless" },
    { name: "levels/deep/c.txt", ok: true, status: "optimal" },
  ]);
  expect(status).toBe(2);
  expect(run("check", "levels/deep").status).toBe(1);
});

test("a baseline follows new, changed, faulty and removed levels, from any folder", () => {
  const { cwd, run } = game({
    "in/a.txt": CAVES.flat,
    "in/b.txt": CAVES.flat,
    "in/c.txt": CAVES.flat,
    "out.txt": CAVES.flat,
  });
  const stored = () => JSON.parse(readFileSync(join(cwd, "b.json"), "utf8")).efforts;
  expect(run("check", "in", "out.txt", "--baseline", "b.json", "--update").status).toBe(0);
  const inside = ["check", ".", "--rules", "../cave.rules", "--baseline", "../b.json"];
  expect(getaway(inside, { cwd: join(cwd, "in") })).toMatchObject({
    status: 0,
    stderr: expect.not.stringContaining("baseline"),
  });

  writeFileSync(join(cwd, "in/a.txt"), "@G\n##\n");
  writeFileSync(join(cwd, "in/b.txt"), "");
  rmSync(join(cwd, "in/c.txt"));
  writeFileSync(join(cwd, "in/d.txt"), CAVES.flat);
  const { stdout, stderr } = run("check", "in", "--baseline", "b.json");
  expect(stdout).toContain("in/a.txt: the least effort is 1, and the baseline has 5");
  expect(stdout).toContain("in/d.txt: not in the baseline");
  expect(stderr).toContain("getaway: in/c.txt is in the baseline but is gone; --update drops it\n");
  run("check", "in", "--baseline", "b.json", "--update");
  expect(stored()).toEqual({ "in/a.txt": 1, "in/b.txt": 5, "in/d.txt": 5, "out.txt": 5 });
});

test.each([
  [["--update"], "only with --baseline"],
  [["--baseline", "none.json"], "--update writes it"],
  [["--baseline", "a.txt", "--update"], "not a baseline"],
  [["--require", "jump"], 'did you mean "Jump"'],
  [["empty"], "holds no levels"],
])("%j is refused before any level is checked", (args, message) => {
  const { run } = game({ "a.txt": CAVES.flat, "empty/notes.md": "" });
  const stderr = expect.stringContaining(message);
  expect(run("check", "a.txt", ...args)).toEqual({ status: 2, stdout: "", stderr });
});

test("threads keep the order and the answers, and an undecided level gives exit code 3", () => {
  const hard = `0\n${hardRows().join("\n")}\n`;
  const cwd = scratch({ "a.txt": hard, "b.txt": DOOR, "c.txt": DOOR });
  const { status, stdout } = getaway(
    ["check", ".", "--json", "--jobs", "2", "--time-limit", "1.5"],
    { cwd },
  );
  expect(jsonLines(stdout)).toMatchObject([
    { name: "a.txt", outcome: "undecided" },
    { name: "b.txt", effort: 23 },
    { name: "c.txt", effort: 23 },
  ]);
  expect(status).toBe(3);
});

test("--after and --forbid reach solve, its batches, and show", () => {
  const { cwd, run } = game({
    "a.txt": CAVES.flat,
    done: "Required Effort: 5\r\nRun Right\r\n\r\n",
  });
  expect(run("solve", "a.txt", "--after", "done").stdout).toMatch(/^Required Effort: 4\n/);
  expect(run("show", "a.txt", "--after", "done").stdout).toContain(" %***G");
  const args = [
    "solve",
    "--batch",
    "--rules",
    "cave.rules",
    "--after",
    "done",
    "--forbid",
    "Run",
    "--forbid",
    "Jump",
  ];
  const { stdout } = getaway(args, { cwd, input: JSON.stringify({ map: CAVES.flat }) });
  expect(JSON.parse(stdout).status).toBe("hopeless");
});

test("generate refuses another game", () => {
  const { status, stderr } = game({}).run("generate", "tower", "20x10");
  expect([status, stderr]).toEqual([2, expect.stringContaining("only the puzzle's maps")]);
});
