import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { agentScript, EVENTUALLY, isRunning, start, testWith } from "../../support/agents.js";
import { getaway, scratch } from "../../support/cli.js";

const MAZE = "Y*****X\n";
const ESCAPED = { version: 1, outcome: "escaped", moves: 6 };

function play(script, ...options) {
  const cwd = scratch({ "hall.txt": MAZE, agent: script });
  const result = getaway(["play", "hall.txt", "--json", ...options, "--", "agent"], { cwd });
  return { ...result, cwd, game: JSON.parse(result.stdout) };
}

const pidIn = (cwd) => Number(readFileSync(join(cwd, "pid"), "utf8"));

test.each([
  ["ends its lines with CRLF", agentScript(`say("E\\r")`)],
  ["writes a line in pieces", agentScript(`fs.writeSync(1, "E"); pause(5); say(" late")`)],
  ["writes very long debugging text", agentScript(`console.log("E " + "x".repeat(1e6))`)],
  ["says goodbye", agentScript(`say("E")`, `input.on("close", () => say("End of input"))`)],
  ["exits with its last reply", agentScript(`say("E"); if (move === 6) process.exit(7)`)],
  ["never exits", agentScript(`say("E")`, `setInterval(() => {}, 1000)`)],
])("an agent that %s plays its game", (_, script) => {
  expect(play(script)).toMatchObject({ status: 0, game: ESCAPED, stderr: "" });
});

test("a slow start has its own allowance", () => {
  const script = agentScript(`say("E")`, "pause(1500)");
  expect(play(script, "--move-time", "1").game).toEqual(ESCAPED);
  expect(play(script, "--start-time", "0.2").stderr).toContain("the start time of 0.2 s");
});

test.each([
  ["answers nonsense", agentScript(`say(move < 3 ? "E" : " E")`), 3, `" E" is not a reply`],
  ["answers with an empty line", agentScript(`say("")`), 1, `"" is not a reply`],
  ["exits mid-game", agentScript(`move < 3 ? say("E") : process.exit(5)`), 3, "exited with code 5"],
  ["crashes", "#!/bin/sh\nkill -SEGV $$\n", 1, "crashed with signal SIGSEGV"],
  ["closes its output", "#!/bin/sh\nexec >&-\nsleep 100\n", 1, "closed its standard output"],
  ["exits while a child holds its output", "#!/bin/sh\nsleep 100 &\n", 1, "exited with code 0"],
  ["writes endless nonsense", "#!/bin/sh\nyes\n", 1, `"y" is not a reply`],
  ["writes endless replies", "#!/bin/sh\nyes E\n", 1, "more than one reply"],
  ["writes a line without end", "#!/bin/sh\nyes E | tr -d '\\n'\n", 1, "a line without end"],
  ["replies twice", agentScript(`say(move < 2 ? "E" : "E\\nE")`), 2, "more than one reply"],
  ["talks nonsense, then exits", "#!/bin/sh\necho Hello\nexit 1\n", 1, `"Hello" is not a reply`],
  ["has a missing interpreter", "#!/no/such/python\n", 1, "check its #! line"],
])("an agent that %s breaks the game, for that cause", (_, script, move, cause) => {
  const { status, game, stderr } = play(script);
  expect({ status, game }).toMatchObject({
    status: 1,
    game: { outcome: "broken", moves: move - 1 },
  });
  expect(stderr).toMatch(new RegExp(`^Broken game on hall.txt, move ${move}, sight line W\\w+: `));
  expect(stderr).toContain(cause);
  expect(stderr.trimEnd().split("\n")).toHaveLength(1);
});

test("a second reply is found even if it comes after the next sight line", () => {
  const { game } = play(agentScript(`say("E"); pause(20); say("E"); pause(20)`));
  expect(game).toMatchObject({
    outcome: "broken",
    fault: expect.stringContaining("more than one"),
  });
});

test.each([
  ["is too slow", `if (move === 2) pause(1e5); say("E")`, "no reply within the move time of 0.2 s"],
  ["forgets a newline", `move < 2 ? say("E") : fs.writeSync(1, "E")`, "did not end the line"],
])("an agent that %s runs out of time", (_, onSight, cause) => {
  const { game, stderr } = play(agentScript(onSight), "--move-time", "0.2");
  expect(game).toMatchObject({ outcome: "broken", moves: 1 });
  expect(stderr).toContain(cause);
  expect(stderr).not.toContain("flush");
});

testWith("python3", "an agent that never flushes is told the fix", () => {
  const script = `#!/bin/sh\nexec python3 -Ec 'import sys\nfor l in sys.stdin: l[0] in "-m" or print("E")'`;
  const { game, stderr } = play(script, "--start-time", "0.5");
  expect(game.outcome).toBe("broken");
  expect(stderr).toMatch(/fflush\(stdout\)[^]*flush=True[^]*System\.out\.flush\(\)/);
});

test("the referee's own lag is not charged to the agent", async () => {
  const onSight = `if (move === 2) fs.writeFileSync("pid", ""), process.kill(process.ppid, "SIGSTOP")`;
  const cwd = scratch({ "hall.txt": MAZE, agent: agentScript(`${onSight}; say("E")`) });
  const referee = start("getaway", ["play", "hall.txt", "--move-time", "1", "--", "agent"], {
    cwd,
  });
  await expect.poll(() => existsSync(join(cwd, "pid")), EVENTUALLY).toBe(true);
  await sleep(1500);
  referee.child.kill("SIGCONT");
  await referee.closed;
  expect(referee.stdout).toBe("ESCAPED after 6 moves\n");
});

test("a flood on standard error is drained, capped, and kept apart", () => {
  const flood = `process.stderr.write("\\x1b[2Jnoise\\n".repeat(2e5), () => say("E"))`;
  const { game, stderr } = play(agentScript(flood));
  expect(game).toEqual(ESCAPED);
  expect(stderr).toMatch(/^(agent: \\x1b\[2Jnoise\n){200}agent: \(no more is shown.*\n$/);
});

test("the end of standard error explains a crash when it is not shown as it comes", () => {
  const cwd = scratch({ agent: "#!/bin/sh\necho 'IndexError: oops' >&2\nexit 1\n" });
  const { stderr } = getaway(["judge", "--mazes", "1", "--", "agent"], { cwd });
  expect(stderr).toMatch(/m 4 2 0 4 1, move 1.*exited with code 1\n.*\n {2}IndexError: oops\n/);
});

const LEAVES_CHILD = `fs.writeFileSync("pid", "" + require("child_process").spawn("sleep", ["100"]).pid)`;

test.each([
  ["an escape", `say("E")`],
  ["a broken game", `say("?")`],
  ["the agent's exit", "process.exit()"],
])("children are ended after %s", async (_, onSight) => {
  const { cwd } = play(agentScript(onSight, LEAVES_CHILD));
  await expect.poll(() => isRunning(pidIn(cwd)), EVENTUALLY).toBe(false);
});

test.each(["SIGINT", "SIGTERM"] as const)("children are ended on %s", async (signal) => {
  const cwd = scratch({
    "hall.txt": MAZE,
    agent: agentScript(`console.error("up")`, LEAVES_CHILD),
  });
  const referee = start("getaway", ["play", "hall.txt", "--", "agent"], { cwd });
  await expect.poll(() => referee.stderr, EVENTUALLY).toContain("up");
  expect(isRunning(pidIn(cwd))).toBe(true);
  referee.child.kill(signal);
  expect(await referee.closed).toEqual([null, signal]);
  await expect.poll(() => isRunning(pidIn(cwd)), EVENTUALLY).toBe(false);
});

test("spaces and shell signs in a path or an argument stay as they are", () => {
  const script = agentScript(`say(process.argv[2] === "a $b; c" ? "E" : "?")`);
  const cwd = scratch({ "my hall.txt": MAZE, "my agents/no. 1": script });
  const { stdout } = getaway(["play", "my hall.txt", "--", "my agents/no. 1", "a $b; c"], { cwd });
  expect(stdout).toBe("ESCAPED after 6 moves\n");
});
