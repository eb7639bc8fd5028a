import {
  appendFileSync,
  existsSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { parseGrades } from "../../src/maze/formats/grades.js";
import { parseReplay } from "../../src/maze/formats/replay.js";
import { pointsFor, rowsOf } from "../../src/maze/judging/gradebook.js";
import { EVENTUALLY, NORTH, shellAgent, start } from "../support/agents.js";
import { getaway, inRepo, scratch } from "../support/cli.js";
import { snapshot } from "../support/files.js";

const RUN = ["grade", "class", "--mazes", "3", "--max-moves", "200"];
const FIXTURE = inRepo("test/fixtures/referee/grades-v1.jsonl");

test("each student gets points, marks and feedback, and the class is left alone", () => {
  const cwd = scratch({
    "class/Élève_1_assignsubmission_file/run": shellAgent("echo thinking >&2; echo x >log; echo N"),
    "class/=B_2_assignsubmission_file/run": shellAgent("echo N in other words"),
    "class/C_3_assignsubmission_file/a.ts": "let = = 1",
    "class/D_4_assignsubmission_file/agent.ts": readFileSync(
      inRepo("templates/agents/typescript/agent.ts"),
    ),
  });
  const read = (path) => readFileSync(join(cwd, path), "utf8");
  const before = snapshot(join(cwd, "class"));
  const outputs = ["--feedback", "fb", "--gradebook", "g.csv", "--baseline", "4=100"];
  const { status, stderr } = getaway([...RUN, ...outputs, "--seed", "5"], { cwd });
  expect(status).toBe(0);
  expect(stderr.match(/with your rights/g)).toHaveLength(1);
  expect(snapshot(join(cwd, "class"))).toEqual(before);
  expect(read("g.csv").split("\r\n")).toEqual([
    expect.stringMatching(/^\uFEFFid,name,points,/),
    expect.stringMatching(/^2,'=B,0,.*,Élève,.*100 points for 4 escaped$/),
    expect.stringMatching(/^3,C,0,.*the build failed: a.ts/),
    expect.stringMatching(/^4,D,(25|50|75),.*,the starter,/),
    expect.stringMatching(/^1,Élève,0,.*,'=B,/),
    "",
  ]);
  expect(read("fb/C_3/build.log")).toContain("a.ts: error");
  expect(read("fb/Élève_1/stderr.txt")).toMatch(/^(thinking\n)+$/);
  expect(read("fb/Élève_1/feedback.txt")).toMatch(/What to fix: \w[^]*lost-5.json.*\n +Cause: /);
  expect(read("fb/Élève_1/feedback.txt")).not.toContain("=B");
  expect(parseReplay(read("fb/Élève_1/lost-5.json")).parameters.seed).toBe(5);
});

test("Ctrl-C keeps the finished rows, and --resume grades only the rest and what has changed", async () => {
  const cwd = scratch({
    "class/a/run": "",
    "class/b/run": "",
    "class/c/run": "",
    "tmp/.keep": "",
    hold: "",
  });
  const hand = (name, script) =>
    writeFileSync(
      join(cwd, `class/${name}/run`),
      script.replace("\n", `\nprintf ${name} >>${cwd}/log\n`),
    );
  const read = (path) => (existsSync(join(cwd, path)) ? readFileSync(join(cwd, path), "utf8") : "");
  hand("a", NORTH.sh);
  hand("b", NORTH.sh);
  hand("c", NORTH.sh.replace("\n", `\n[ -e ${cwd}/hold ] && cat >/dev/null\n`));
  const args = [...RUN, "--start-time", "999", "--out", "a.jsonl", "--csv", "a.csv", "--resume"];
  const first = start("getaway", args, { cwd, env: { ...process.env, TMPDIR: join(cwd, "tmp") } });
  await expect.poll(() => read("log"), EVENTUALLY).toBe("abc");
  expect(getaway(args, { cwd }).stderr).toContain("in use by another run");
  first.child.kill("SIGINT");
  await first.closed;
  expect(first.stderr).toContain("Stopped with 2 of 3 submissions graded");
  expect(read("a.csv")).toMatch(/^rank.*\r\n1,a,.*\r\n1,b,.*\r\n$/);
  expect(readdirSync(join(cwd, "tmp"))).toEqual([".keep"]);

  rmSync(join(cwd, "hold"));
  hand("b", shellAgent("echo S"));
  appendFileSync(join(cwd, "a.jsonl"), '{"version":1,"submission":"c/","stu');
  const resumed = getaway(args, { cwd });
  expect(resumed.stderr).toContain("b: the submission has changed");
  expect(read("log")).toBe("abcbc");
  expect(getaway(["report", "a.jsonl"], { cwd })).toMatchObject({
    status: 0,
    stdout: resumed.stdout,
  });
  expect(getaway([...args, "--seed", "2"], { cwd }).stderr).toContain(`its "seed" is 1, but 2`);
});

test("shards add up to the whole class, and report names a missing or doubled one", () => {
  const cwd = scratch({
    "class/a": NORTH.sh,
    "class/b": shellAgent("echo S"),
    "class/c": NORTH.sh,
  });
  for (const part of [1, 2]) getaway([...RUN, "--shard", `${part}/2`, "--out", `${part}`], { cwd });
  const report = (...files) => getaway(["report", "--csv", "-", ...files], { cwd });
  expect(report("2", "1")).toMatchObject({
    status: 0,
    stdout: getaway([...RUN, "--csv"], { cwd }).stdout,
  });
  expect(report("2", "2")).toMatchObject({
    status: 1,
    stderr: "2 of 3 submissions missing, from shard 1/2\n1 submission doubled (counted once): b\n",
  });
});

test("a grades file of version 1 is still read, and a team is no copy of itself", () => {
  const rows = rowsOf(parseGrades(readFileSync(FIXTURE, "utf8"), "fixture").records);
  expect(rows).toMatchObject([
    { rank: 1, name: "Student 1", id: "01", moves: 122, sameAs: [] },
    { rank: 1, name: "Student 2", id: "02", moves: 122, sameAs: [] },
    { rank: 3, name: "Student 3", problem: expect.stringContaining("no source file") },
  ]);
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
