import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { agentScript, asSubprocess, shellAgent } from "../../support/agents.js";
import { getaway, inRepo, scratch } from "../../support/cli.js";

const EAST = shellAgent("echo E on my way");

test("the agent hears a - line, an m line and the sight lines, and no more", () => {
  const [scenario] = JSON.parse(readFileSync(inRepo("cases/maze/scenarios.json"), "utf8"));
  const log = `input.on("line", (line) => fs.appendFileSync("log", line + "\\n"))`;
  const agent = agentScript(`say(${JSON.stringify(scenario.replies)}[move - 1])`, log);
  const cwd = scratch({ agent });
  const { stdout } = getaway(["play", "--json", "--", "agent"], { cwd, input: scenario.maze });
  expect(stdout).toBe(`{"version":1,"outcome":"escaped","moves":8}\n`);
  const heard = readFileSync(join(cwd, "log"), "utf8").trimEnd().split("\n");
  expect(heard).toEqual(["- new maze", "m 2 3", ...scenario.sights]);
});

test.each([
  ["Y***X", ["--max-moves", "2"], "STOPPED after 2 moves\n"],
  ["YM*X", [], "EATEN after 1 move\n"],
])("%s %j ends with exit code 0", (input, options, stdout) => {
  const cwd = scratch({ agent: EAST });
  const result = getaway(["play", "-", ...options, "--", "agent"], { cwd, input });
  expect(result).toEqual({ status: 0, stdout, stderr: "" });
});

test("an agent is sought here, then in the package, then on PATH", () => {
  const files = { "hall.txt": "Y*X", "bin/escape2": "#!/bin/sh\n", "bin/other": EAST };
  const play = (name, more = {}) => {
    const cwd = scratch({ ...files, ...more });
    const env = { PATH: join(cwd, "bin") };
    return getaway(["play", "hall.txt", "--max-moves", "5", "--", name], { cwd, env });
  };
  const own = play("escape2", { escape2: shellAgent("echo W") });
  expect(own).toMatchObject({ stdout: "STOPPED after 5 moves\n", stderr: "" });
  const bundled = play("escape2", { escape2: "a build that failed" });
  expect(bundled.stdout).toBe("ESCAPED after 2 moves\n");
  expect(bundled.stderr).toBe("Using the bundled agent escape2: ./escape2 is not executable.\n");
  expect(play("other").stdout).toBe("ESCAPED after 2 moves\n");
});

test.each([
  ["hall.txt -- nobody", "not found"],
  ["hall.txt -- ./nobody", '"./nobody": not found\n'],
  ["hall.txt --replay . -- agent", "it is a folder"],
  ["hall.txt -- hall.txt", "not executable"],
  ["hall.txt", "no agent is named"],
  ["gone.txt -- agent", "cannot read gone.txt"],
  ["bad.txt -- agent", "bad.txt: line 1, column 2"],
  ["hall.txt hall.txt -- agent", "name one maze"],
  ["--maze 5 -- agent", "five numbers"],
  ["hall.txt --monsters shy -- agent", "classic, drunk, bold, hunter"],
  ["hall.txt --replay hall.txt -- agent", "will not replace hall.txt"],
])("play %s is refused", (args, cause) => {
  const cwd = scratch({ "hall.txt": "YX", "bad.txt": "Y#X", agent: EAST });
  const result = getaway(["play", ...args.split(" ")], { cwd });
  expect(result).toMatchObject({ status: 2, stdout: "", stderr: expect.stringContaining(cause) });
  expect(readFileSync(join(cwd, "hall.txt"), "utf8")).toBe("YX");
});

test("an agent's command in one word is explained", () => {
  const { status, stderr } = getaway(["play", "--", "escape2 --plain"], { input: "YX" });
  expect([status, stderr]).toEqual([2, expect.stringContaining("as separate words")]);
});

test.runIf(process.platform === "linux").each([
  ["play", "--replay"],
  ["judge", "--out"],
  ["judge", "--save-failures"],
])("%s %s ends where no folder can be made", (...args) => {
  // In a folder that has been removed, the system answers ENOENT to every new name.
  const script = 'mkdir gone && cd gone && rmdir ../gone && exec "$@"';
  const agent = join(scratch({ agent: EAST }), "agent");
  const command = asSubprocess("getaway", ...args, "a/b/c", "--", agent);
  const options = { cwd: scratch(), input: "YX", timeout: 30_000, killSignal: "SIGKILL" } as const;
  const { status, stderr } = spawnSync("sh", ["-c", script, "sh", ...command], options);
  expect([status, String(stderr)]).toEqual([2, expect.stringContaining("cannot write a/b/c")]);
});

test("a saved game ends as it did, without the agent", () => {
  const cwd = scratch();
  const game = ["--maze", "8 10 4 2 13", "--monsters", "hunter", "--replay", "out/game.json"];
  const played = getaway(["play", ...game, "--", "sample_escape2"], { cwd });
  const { stdout, status } = getaway(["replay", "out/game.json"], { cwd, input: "f99999\nb1\n" });
  const moves = Number(/\d+/.exec(played.stdout)![0]);
  expect(status).toBe(0);
  expect(stdout).toContain(played.stdout);
  expect(stdout.match(/(?<=^Move )\d+/gm)!.map(Number)).toEqual([0, moves, moves - 1]);
});

test("a replay of a broken game tells its cause", () => {
  const cwd = scratch({ agent: shellAgent("[ $move = 1 ] && echo E || echo oops") });
  getaway(["play", "--replay", "game.json", "--", "agent"], { cwd, input: "Y**X" });
  const input = readFileSync(join(cwd, "game.json"));
  const { stdout, stderr } = getaway(["replay"], { input });
  expect(stdout).toContain("BROKEN after 1 move");
  expect(stderr).toContain(`"oops"`);
});
