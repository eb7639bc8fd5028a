import { spawnSync } from "node:child_process";
import { appendFileSync, existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import {
  agentScript,
  asSubprocess,
  EVENTUALLY,
  NORTH,
  start,
  startOnTerminal,
  testWith,
} from "../../support/agents.js";
import { getaway, inRepo, scratch } from "../../support/cli.js";

const SAMPLE = ["--", "sample_escape2"];
const RUN = ["--mazes", "12", "--seed", "700", "--json"];
const judge = (args, cwd = scratch()) => getaway(["judge", ...args], { cwd });
const totalsOf = ({ stdout }) => {
  const { mazes, escaped, moves } = JSON.parse(stdout);
  return { mazes, escaped, moves };
};

test("totals depend neither on --jobs nor on where the agent runs", () => {
  const { stdout } = judge([...RUN, ...SAMPLE]);
  expect(JSON.parse(stdout)).toMatchObject({ version: 1, mazes: 12, broken: 0, success: null });
  expect(judge([...RUN, "--jobs", "2", ...SAMPLE]).stdout).toBe(stdout);
  expect(judge([...RUN, "--jobs", "3", "--", ...asSubprocess("sample_escape2")]).stdout).toBe(
    stdout,
  );
  for (const other of [
    ["--seed", "701"],
    ["--set", "hard"],
    ["--monsters", "bold"],
  ]) {
    expect(judge([...RUN, ...other, ...SAMPLE]).stdout).not.toBe(stdout);
  }
});

test("only a whole default set gets a verdict", () => {
  expect(judge(SAMPLE)).toMatchObject({ status: 1, stdout: expect.stringMatching(/^FAILURE!/) });
  const cut = judge(["--max-moves", "2", ...SAMPLE]);
  expect(cut).toMatchObject({ status: 0, stdout: expect.stringMatching(/^Escaped \d+ of 1000/) });
});

test("a broken game costs only itself", () => {
  const cwd = scratch({ agent: agentScript(`maze === 2 ? process.exit() : say("N")`) });
  const { status, stdout } = judge(
    [...RUN, "--mazes", "5", "--max-moves", "2", "--", "agent"],
    cwd,
  );
  expect(status).toBe(1);
  expect(JSON.parse(stdout)).toMatchObject({ mazes: 5, broken: 2, playing: 3, moves: 6 });
});

test.each(["1", "4"])("three broken games in a row end a run of %s jobs", (jobs) => {
  const cwd = scratch({ agent: "#!/bin/sh\n" });
  const { status, stdout, stderr } = judge([...RUN, "--jobs", jobs, "--", "agent"], cwd);
  expect({ status, ...JSON.parse(stdout) }).toMatchObject({ status: 1, mazes: 3, broken: 3 });
  expect(stderr).toContain("3 games in a row");
});

testWith("parallel", "shards that GNU parallel runs add up to the whole run", () => {
  const cwd = scratch();
  const command = asSubprocess("getaway", "judge", ...RUN, "--shard", "{}/3", "--out", "{}.jsonl");
  const parts = ["1", "2", "3"];
  const args = ["--quote", "--jobs", "2", ...command, ...SAMPLE, ":::", ...parts];
  expect(spawnSync("parallel", args, { cwd }).status).toBe(0);
  const report = getaway(["report", "--json", ...parts.map((part) => `${part}.jsonl`)], { cwd });
  expect(report.status).toBe(0);
  expect(totalsOf(report)).toEqual(totalsOf(judge([...RUN, ...SAMPLE])));
});

test("a killed run resumes where it stopped, even from a torn line", async () => {
  const stall = `if (maze === 4 && !fs.existsSync("stalled")) fs.mkdirSync("stalled"); else say("N")`;
  const cwd = scratch({ agent: agentScript(stall) });
  const args = [...RUN, "--max-moves", "9", "--move-time", "999"];
  const killed = start("getaway", ["judge", ...args, "--out", "a.jsonl", "--", "agent"], { cwd });
  await expect.poll(() => existsSync(join(cwd, "stalled")), EVENTUALLY).toBe(true);
  killed.child.kill("SIGKILL");
  await killed.closed;
  appendFileSync(join(cwd, "a.jsonl"), `{"version":1,"seed":703,"outc`);
  expect(getaway(["report", "a.jsonl"], { cwd }).stderr).toMatch(/cut short[^]*seeds 703-711/);

  const resumed = judge([...args, "--out", "a.jsonl", "--resume", "--", "agent"], cwd);
  expect(resumed).toEqual(judge([...args, "--out", "b.jsonl", "--", "agent"], cwd));
  expect(readFileSync(join(cwd, "a.jsonl"))).toEqual(readFileSync(join(cwd, "b.jsonl")));
});

test.each([
  [["./agent"], "agent", 2],
  [["sh", "agent"], "helper.sh", 2],
  [["sh", "agent"], "settings.json", 2],
  [["./agent", "weights"], "weights", 2],
  [["mine"], "mine/run", 2],
  [["./agent"], "log.txt", 0],
])("--resume of %j after a change to %s ends with %i", (agent, file, status) => {
  const script = `${NORTH.sh}# settings.json log.txt\n`;
  const data = { "helper.sh": "", "settings.json": "", weights: "", "log.txt": "" };
  const cwd = scratch({ agent: script, "mine/run": NORTH.sh, ...data });
  const args = ["--mazes", "1", "--max-moves", "5", "--out", "a.jsonl", "--resume", "--", ...agent];
  judge(args, cwd);
  appendFileSync(join(cwd, file), "\n");
  const stderr = expect.stringMatching(status === 0 ? /^$/ : "if the agent has changed");
  expect(judge(args, cwd)).toMatchObject({ status, stderr });
});

const RESULTS = readFileSync(inRepo("test/fixtures/referee/results-v1.jsonl"), "utf8");
const SAME_RUN = "--mazes 4 --seed 700 --out a.jsonl";

test("results files of version 1 are still read", () => {
  const judged = judge([...SAME_RUN.split(" "), "--json", ...SAMPLE], scratch());
  const input = `\uFEFF\n${RESULTS.replaceAll("\n", "\r\n")}`;
  expect(totalsOf(getaway(["report", "--json"], { input }))).toEqual(totalsOf(judged));
});

test.each([
  [`${SAME_RUN} -- sample_escape2`, "add --resume"],
  [`${SAME_RUN} --resume -- escape2`, `its "agent"`],
  [`${SAME_RUN} --resume --set hard -- sample_escape2`, `its "set" is "standard", but "hard"`],
  [`${SAME_RUN} --resume --shard 1/2 -- sample_escape2`, "different shard"],
  [`${SAME_RUN} --resume -- sample_escape2`, "not known to be those of this command"],
  ["--out notes.txt --resume -- sample_escape2", "notes.txt: line 1: not a game record"],
  ["--resume -- sample_escape2", "--resume needs --out"],
  ["--shard 0/2 -- sample_escape2", "I from 1 to N"],
  ["--seed 4294967295 -- sample_escape2", "past the last seed"],
])("judge %s is refused, and changes no file", (args, cause) => {
  const files = { "a.jsonl": RESULTS, "notes.txt": "keep me" };
  const cwd = scratch(files);
  expect(judge(args.split(" "), cwd)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(cause),
  });
  for (const [name, text] of Object.entries(files)) {
    expect(readFileSync(join(cwd, name), "utf8")).toBe(text);
  }
});

const lines = RESULTS.trimEnd().split("\n");

test.each([
  [[lines[0], lines[3]], 1, "2 games missing: seeds 701-702"],
  [[...lines, lines[1]], 1, "1 game doubled (counted once): seed 701"],
  [[lines[0], lines[1].replace("classic", "bold")], 2, "line 2 is from a different run"],
  [[lines[0].slice(0, 40), lines[1]], 2, "line 1: not a game record: damaged JSON"],
  [[lines[0].replace(`"version":1`, `"version":4`)], 2, "version 4"],
  [[lines[0].replace("700", "7")], 2, "seed 7 is not one of its run's mazes"],
  [[], 2, "no games"],
])("report names what is wrong with its input (%#)", (input, status, cause) => {
  const result = getaway(["report"], { input: input.join("\n") });
  expect(result).toMatchObject({ status, stderr: expect.stringContaining(cause) });
});

test("--save-failures keeps a replay of each maze not escaped", () => {
  const cwd = scratch();
  const { mazes, escaped } = totalsOf(judge([...RUN, "--save-failures", "lost", ...SAMPLE], cwd));
  const saved = readdirSync(join(cwd, "lost"));
  expect(saved).toHaveLength(mazes - escaped);
  const { stdout } = getaway(["replay", join("lost", saved[0])], { cwd, input: "f99999" });
  expect(stdout).toContain("EATEN");
});

testWith("python3", "a terminal gets a progress bar, and a pipe does not", async () => {
  const session = startOnTerminal("getaway", ["judge", ...RUN, ...SAMPLE], { cwd: scratch() });
  await session.closed;
  expect(session.stdout).toMatch(/Judging \[.*\] \d+\/12/);
  expect(judge([...RUN, ...SAMPLE]).stderr).toMatch(/^Using the bundled agent.*\n$/);
});
