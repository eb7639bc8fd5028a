import { spawnSync } from "node:child_process";
import { existsSync, readdirSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { DEFAULT_RUN } from "../../src/maze/judging/run.js";
import { launchAgent } from "../../src/agents/launch/launch.js";
import { judgeAgent } from "../../src/agents/judging/pool.js";
import { asSubprocess, EVENTUALLY, NORTH, start } from "../support/agents.js";
import { getaway, scratch } from "../support/cli.js";

const pools = vi.hoisted(() => []);
vi.mock("tinypool", () => ({
  Tinypool: class {
    constructor(options) {
      pools.push(options);
    }
    destroy() {}
  },
}));

test("a bundled agent gets no more threads than there are cores", async () => {
  const options = { jobs: availableParallelism() + 20, moveTime: 10, startTime: 30 };
  await judgeAgent(await launchAgent(["escape2"]), options, {
    run: DEFAULT_RUN,
    seeds: [],
    onGame() {},
  });
  expect(pools).toMatchObject([{ maxThreads: availableParallelism() }]);
});

test("more jobs than there are files for gets advice", () => {
  const judge = asSubprocess("getaway", "judge", "--jobs", "100", "--", "north");
  const options = { cwd: scratch({ north: NORTH.sh }), encoding: "utf8" } as const;
  const { status, stderr } = spawnSync(
    "sh",
    ["-c", 'ulimit -n 64; exec "$@"', "sh", ...judge],
    options,
  );
  expect(stderr).toMatch(/^.*lower --jobs.*\n$/);
  expect(status).not.toBe(0);
});

test("a second run on one results file is refused, until the first is killed", async () => {
  const cwd = scratch({
    agent: NORTH.sh.replace("\n", "\nmkdir waits 2>/dev/null && cat >/dev/null\n"),
  });
  const args = "judge --mazes 2 --start-time 999 --out a.jsonl --resume -- agent".split(" ");
  const first = start("getaway", args, { cwd });
  await expect.poll(() => existsSync(join(cwd, "waits")), EVENTUALLY).toBe(true);
  expect(getaway(args, { cwd })).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("in use by another run"),
  });
  first.child.kill("SIGKILL");
  await first.closed;
  expect(getaway(args, { cwd }).status).toBe(0);
  expect(readdirSync(cwd).sort()).toEqual(["a.jsonl", "agent", "waits"]);
});

test("a full disk leaves no lock file", () => {
  const cwd = scratch({ north: NORTH.sh });
  const judge = asSubprocess("getaway", "judge", "--mazes", "1", "--out", "a.jsonl", "--", "north");
  // With no room for a file's first byte, the file can still be made.
  const { status, stderr } = spawnSync("sh", ["-c", 'ulimit -f 0; exec "$@"', "sh", ...judge], {
    cwd,
    encoding: "utf8",
  });
  expect([status, readdirSync(cwd)]).toEqual([2, ["a.jsonl", "north"]]);
  expect(stderr).toContain("cannot write a.jsonl");
});
