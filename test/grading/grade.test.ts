import { appendFileSync, cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { parseReplay } from "../../src/maze/formats/replay.js";
import { receiptOf } from "../../src/system/files/outputs.js";
import { EVENTUALLY, NORTH, shellAgent, start, testWith } from "../support/agents.js";
import { getaway, inRepo, scratch } from "../support/cli.js";
import { snapshot } from "../support/files.js";
import { QUICK, readerOf, UNBOXED } from "./support.js";

const RUN = ["grade", "class", ...UNBOXED];
const STARTER = readFileSync(inRepo("templates/agents/typescript/agent.ts"));

test("each student gets points or a blank, and feedback, and the class is left alone", () => {
  const cwd = scratch({
    "class/Élève_1_51_run": shellAgent("echo thinking >&2; echo x >log; echo N"),
    "class/=B_LATE_2_52_run": shellAgent("echo N in other words"),
    "class/C_3_53_a.ts": "let = = 1",
    "class/D_4_54_agent.ts": STARTER,
    "class/E_5_55_report.pdf": "%PDF",
    "class/F_6_56_run": "#!/bin/sh\nexit 3\n",
  });
  const read = readerOf(cwd);
  const before = snapshot(join(cwd, "class"));
  const args = [...RUN, "--feedback", "fb", "--gradebook", "g.csv", "--seed", "5"];
  const { status, stdout, stderr } = getaway(args, { cwd });
  expect(status).toBe(3);
  expect(stderr.match(/with your rights/g)).toHaveLength(1);
  expect(stderr).toMatch(
    /No points yet for 2 submissions:\n {2}D \(4\): .*copy of the starter; its games would earn .*\n {2}E \(5\): .*pdf.*\nTo decide one, add --mark.*--seed 5.\n$/i,
  );
  expect(stdout).toMatch(/=B +2 +0 +FAILURE +LATE /);
  expect(snapshot(join(cwd, "class"))).toEqual(before);
  expect(read("g.csv").split("\r\n")).toEqual([
    expect.stringMatching(/^\uFEFFid,name,points,verdict,late,/),
    expect.stringMatching(/^2,'=B,0,FAILURE,LATE,.*,Élève,.*100 points for 3 escaped,5$/),
    expect.stringMatching(/^3,C,0,.*the build failed: a.ts/),
    expect.stringMatching(/^4,D,,.*,the starter,/),
    expect.stringMatching(/^5,E,,,,,/),
    expect.stringMatching(/^1,Élève,0,FAILURE,,.*,'=B,/),
    expect.stringMatching(/^6,F,0,.*exited with code 3/),
    "",
  ]);
  expect(read("fb/C_3/build.log")).toContain("a.ts: error");
  expect(read("fb/Élève_1/stderr.txt")).toMatch(/^(thinking\n)+$/);
  expect(read("fb/Élève_1/feedback.txt")).toMatch(/What to fix: \w[^]*lost-1.json.*\n +Cause: /);
  expect(read("fb/Élève_1/feedback.txt")).not.toContain("=B");
  expect(parseReplay(read("fb/Élève_1/lost-1.json")).parameters.seed).toBe(1);
});

testWith("bwrap", "the bare command isolates, limits, and draws a secret seed", () => {
  const cwd = scratch({ "class/b/run": NORTH.sh, "class/a/run": "" });
  const pry = `echo spoilt >${cwd}/class/b/run; cat ${cwd}/class/b/run >&2; env >&2`;
  writeFileSync(join(cwd, "class/a/run"), NORTH.sh.replace("\n", `\n${pry}\n`));
  const env = { ...process.env, SECRET: "teacher's" };
  const args = ["grade", "class", "--mazes", "2", "--json", "--feedback", "fb"];
  const { status, stdout, stderr } = getaway(args, { cwd, env });
  const { run, baselines } = JSON.parse(stdout);
  expect([status, baselines.length]).toEqual([0, 3]);
  expect(run).toMatchObject({ sandbox: true, memoryLimit: 1024, totalTime: 60 });
  expect(run.seed).toBeGreaterThanOrEqual(1_000_000);
  expect(stderr).toContain(`--seed ${run.seed}`);
  expect(readerOf(cwd)("class/b/run")).toBe(NORTH.sh);
  expect(readerOf(cwd)("fb/a/stderr.txt")).toMatch(/^(?![^]*(SECRET|while read))[^]*PATH=/);
});

test.each([[[]], [["--wrap", "/usr/bin/env"]]])("without a sandbox, grade %j refuses", (more) => {
  const cwd = scratch({ "class/a": NORTH.sh });
  expect(getaway(["grade", "class", ...more], { cwd, env: { PATH: cwd } })).toMatchObject({
    status: 2,
    stdout: "",
    stderr: expect.stringContaining("--no-sandbox"),
  });
});

test.each([
  ["--total-time", "0.3", "sleep 99", "Make it faster"],
  ["--memory-limit", "50", "held=$(head -c 80000000 /dev/zero | tr '\\0' x)", "Use less memory"],
])("an agent that passes %s is stopped, and told", (option, limit, excess, advice) => {
  const cwd = scratch({ "class/a/run": shellAgent(`${excess}; echo N`) });
  const args = [...RUN, "--mazes", "1", option, limit, "--json", "--feedback", "fb"];
  const { status, stdout } = getaway(args, { cwd });
  expect([status, ...JSON.parse(stdout).rows]).toMatchObject([
    0,
    { points: 0, problem: expect.stringContaining(option) },
  ]);
  expect(readerOf(cwd)("fb/a/feedback.txt")).toContain(advice);
});

test("feedback and the ranking's texts are the same whatever the graded mazes, though the agent tells all", () => {
  const tell = `echo $line >>seen; cat seen >&2; [ $move = 3 ] && [ -e practised ] && echo "?$line"; echo N $line`;
  const cwd = scratch({ "class/a/run": `${shellAgent(tell)}touch practised\n` });
  const [first, second] = ["123456789", "987654322"].map((seed) => {
    const args = [...RUN, "--max-moves", "9", "--seed", seed, "--feedback", seed, "--json"];
    const [{ problem, advice }] = JSON.parse(getaway(args, { cwd }).stdout).rows;
    return { problem, advice, files: snapshot(join(cwd, seed)) };
  });
  expect(first).toEqual(second);
  expect(first.problem).toBe("the agent wrote something other than one reply");
});

test("practice is never on a graded maze", () => {
  const cwd = scratch({ "class/a": NORTH.sh });
  getaway([...RUN, "--seed", "3", "--feedback", "fb"], { cwd });
  expect(readdirSync(join(cwd, "fb/a")).join()).toMatch(/^(?!.*lost-\d\.).*lost-4000000001/);
});

testWith(
  "python3",
  "a blank is graded again on --resume, unless the teacher has decided it",
  () => {
    const cwd = scratch({
      "class/a/agent.py": `import late_library\n${NORTH.py}`,
      "class/b.pdf": "",
    });
    const env = { ...process.env, PYTHONPATH: cwd };
    const grade = (...more) => {
      const args = [...RUN, "--out", "a.jsonl", "--resume", "--csv", "a.csv", ...more];
      const { status } = getaway(args, { cwd, env });
      return [status, ...readerOf(cwd)("a.csv").split("\r\n").slice(1, -1)];
    };
    expect(grade()).toEqual([
      3,
      expect.stringMatching(/^,a,a,,.*late_library/),
      expect.any(String),
    ]);
    expect(getaway(["report", "a.jsonl"], { cwd }).status).toBe(3);
    writeFileSync(join(cwd, "late_library.py"), "");
    const whole = [
      0,
      expect.stringMatching(/^1,a,a,\d/),
      expect.stringMatching(/^,b.pdf,b.pdf,12.5,/),
    ];
    expect(grade("--mark", "b.pdf=12.5")).toEqual(whole);
    expect(grade("--total-time", "999")).toEqual(whole);
  },
);

test("no run replaces what was edited or is fuller, and a table keeps its seed", () => {
  const cwd = scratch({ "class/a": NORTH.sh, "class/b": NORTH.sh, "late/b": shellAgent("echo S") });
  const read = readerOf(cwd);
  const outputs = ["--gradebook", "b.csv", "--csv", "r.csv", "--feedback", "fb"];
  const grade = (folder, ...more) =>
    getaway(["grade", folder, ...UNBOXED, ...outputs, ...more], { cwd });
  grade("class");
  const [book, ranking] = [read("b.csv"), read("r.csv")];
  expect(grade("class").stderr).toContain("as for r.csv");
  expect([read("b.csv"), read("b-2.csv")]).toEqual([book, ""]);

  appendFileSync(join(cwd, "b.csv"), "corrected");
  appendFileSync(join(cwd, "fb/b/feedback.txt"), "Well done.");
  const { stderr } = grade("late");
  expect(stderr).toContain("b.csv is kept, as it has been edited. The new one is b-2.csv.");
  expect(stderr).toContain("r.csv is kept, as it holds a fuller result");
  expect(read("fb/b/run-2/feedback.txt")).toContain("Feedback for b");
  expect(grade("class", "--mazes", "2").stderr).toContain("r.csv is kept");
  expect([read("b.csv"), read("r.csv")]).toEqual([`${book}corrected`, ranking]);
  expect(read("fb/b/feedback.txt")).toMatch(/Well done.$/);
});

test("a receipt of version 1 is read", () => {
  const cwd = scratch({ "a.csv": "" });
  cpSync(inRepo("test/fixtures/referee/receipt-v1.json"), join(cwd, ".a.csv.receipt"));
  expect(receiptOf(join(cwd, "a.csv"))).toMatchObject({ seed: 73105000, parts: { length: 2 } });
});

test("Ctrl-C loses no row, and --resume grades only the rest and what has changed", async () => {
  const cwd = scratch({ "class/a/run": "", "class/b/run": "", "class/c/run": "", "tmp/.keep": "" });
  const read = readerOf(cwd);
  const hand = (name, script) => {
    const first = `printf ${name} >>${cwd}/log; [ -e ${cwd}/hold-${name} ] && cat >/dev/null`;
    writeFileSync(join(cwd, `class/${name}/run`), script.replace("\n", `\n${first}\n`));
  };
  const started = () => read("log").replace(/(.)\1+/g, "$1");
  for (const name of "abc") hand(name, NORTH.sh);
  const plain = [...RUN, "--jobs", "1", "--start-time", "999", "--csv", "a.csv"];
  const args = [...plain, "--out", "a.jsonl", "--resume"];
  const env = { ...process.env, TMPDIR: join(cwd, "tmp") };
  const interrupted = async (words, at, meanwhile = () => {}) => {
    for (const file of ["log", `hold-${at}`]) writeFileSync(join(cwd, file), "");
    const running = start("getaway", words, { cwd, env });
    await expect.poll(started, EVENTUALLY).toContain(at);
    meanwhile();
    running.child.kill("SIGINT");
    await running.closed;
    for (const file of ["log", `hold-${at}`]) rmSync(join(cwd, file));
    return running.stderr;
  };
  const rival = () => expect(getaway(args, { cwd }).stderr).toContain("in use by another run");
  expect(await interrupted(args, "c", rival)).toContain("Stopped with 2 of 3 submissions graded");
  expect(read("a.csv")).toMatch(/^rank.*\r\n1,a,.*\r\n1,b,.*\r\n$/);
  expect(readdirSync(join(cwd, "tmp"))).toEqual([".keep"]);

  hand("b", shellAgent("echo S"));
  appendFileSync(join(cwd, "a.jsonl"), '{"version":3,"submission":"c/","stu');
  const resumed = getaway(args, { cwd });
  expect(resumed.stderr).toContain("b: the submission has changed");
  expect(started()).toBe("bc");
  const report = getaway(["report", "a.jsonl", "--baseline", "3=100"], { cwd });
  expect(report).toMatchObject({ status: 0, stdout: resumed.stdout });
  expect(getaway([...args, "--seed", "2"], { cwd }).stderr).toMatch(/its "seed" is \d+, but 2/);

  const kept = [read("a.csv"), read("a.jsonl")];
  await interrupted(plain, "b");
  hand("a", shellAgent("echo E"));
  rmSync(join(cwd, "class/c"), { recursive: true });
  expect(await interrupted(args, "a")).toContain("c: not in this download");
  expect([read("a.csv"), read("a.jsonl")]).toEqual(kept);
});

test("shards add up to the whole class, and report names a missing or doubled one", () => {
  const cwd = scratch({
    "class/a": NORTH.sh,
    "class/b": shellAgent("echo S"),
    "class/c": NORTH.sh,
  });
  const run = [...RUN, "--seed", "77"];
  for (const part of [1, 2]) getaway([...run, "--shard", `${part}/2`, "--out", `${part}`], { cwd });
  const report = (...files) =>
    getaway(["report", "--csv", "-", ...QUICK.slice(-2), ...files], { cwd });
  const { stdout } = getaway([...run, "--csv"], { cwd });
  expect(report("2", "1")).toMatchObject({ status: 0, stdout });
  expect(report("2", "2")).toMatchObject({
    status: 1,
    stderr: expect.stringContaining(
      "2 of 3 submissions missing, from shard 1/2\n1 submission doubled (counted once): b\n",
    ),
  });
});

test.each([
  [["gone"], "cannot read gone"],
  [["marks.csv"], "is not a folder"],
  [["class", "--gradebook", "marks.csv"], "not a gradebook"],
  [["class", "--gradebook", "marks.csv/a"], "cannot write marks.csv/a"],
  [["class", "--json", "--csv"], "--csv needs a file name"],
  [["class", "--csv", "marks.csv"], "not a leaderboard"],
  [["class", "--shard", "1/2"], "one secret --seed"],
  [["class", "--mark", "z=5"], "no student has that id or name"],
  [["class", "--mark", "a=101"], "full marks are 100"],
])("grade %j is refused", (args, cause) => {
  const cwd = scratch({ "class/a": "", "marks.csv": "name,mark\n" });
  const result = getaway(["grade", "--no-sandbox", ...args], { cwd });
  expect(result).toMatchObject({ status: 2, stderr: expect.stringContaining(cause) });
});
