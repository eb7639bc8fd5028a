import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import {
  agentScript,
  EVENTUALLY,
  shellAgent,
  start,
  startOnTerminal,
  testWith,
} from "../../support/agents.js";
import { run, scratch } from "../../support/cli.js";

const TOUR = ["d1", "m5 5 0 2 1234", "f30", "f", "f", "f1 1000", "b1 1", "b10", "f", "f10"];
const FILES = { "hall.txt": `Y${"*".repeat(19)}X\n` };
const LOG = `input.on("line", (line) => fs.appendFileSync("log", line + "\\n"))`;
/** Never gets anywhere in the hall. */
const WEST = shellAgent("echo W");

function maze2(agent, commands, files = {}) {
  const cwd = scratch({ ...FILES, ...files });
  const result = run("maze2", agent.split(" "), { cwd, input: commands.join("\n") });
  return { ...result, read: (name) => readFileSync(join(cwd, name), "utf8") };
}

const movesIn = (screen) => [...screen.matchAll(/Move (\d+),/g)].map((match) => Number(match[1]));

function expectTour(screen) {
  const end = Number(/(?:ESCAPED|EATEN) after (\d+)/.exec(screen)![1]);
  const oneByOne = Array.from({ length: end - 90 }, (_, index) => 91 + index);
  expect(movesIn(screen)).toEqual([0, 30, 60, 90, ...oneByOne, end - 1, end - 11, end - 1, end]);
}

test("the original's tour works from a pipe", () => {
  const { status, stdout, stderr } = maze2("sample_escape2", TOUR);
  expect(status).toBe(0);
  expect(stderr).toMatch(/^Using the bundled agent.*\n$/);
  expect(stdout).not.toContain("> ");
  expectTour(stdout);
});

testWith("python3", "the original's tour works on a terminal", async () => {
  const session = startOnTerminal("maze2", ["sample_escape2"], { cwd: scratch() });
  for (const [index, command] of [...TOUR, ""].entries()) {
    await expect.poll(() => session.stdout.split("> ").length, EVENTUALLY).toBe(index + 2);
    session.child.stdin.write(command ? `${command}\r` : "\x04");
  }
  expect(await session.closed).toEqual([0, null]);
  expectTour(session.stdout);
});

test("a frame shows the picture, the move, the flask, the sight line and the reply", () => {
  const files = { "jug.txt": "flask: 2\nY3*X\n", agent: agentScript(`say("E \\x1b[31mred")`) };
  expect(maze2("agent", ["d 1", "l jug.txt", "f2"], files).stdout.split("\n").slice(3)).toEqual([
    "*1YX",
    "Move 2, flask 5",
    "Sight: W1XW1E3F",
    "Reply: E \\x1b[31mred",
    "Next sight: W0XW0J2E",
    "",
  ]);
});

test("the largest frame fits 48 lines by 80 columns", () => {
  const maze = [`Y${"*".repeat(78)}X`, ...Array(39).fill("*")].join("\n");
  const files = { "big.txt": maze, agent: agentScript(`say("E" + "\\x1b".repeat(200))`) };
  const { stdout } = maze2("agent", ["d1", "l big.txt", "-cut", "f"], files);
  const lines = stdout.split("-cut\n")[1].trimEnd().split("\n");
  expect(lines.length).toBeLessThan(48);
  expect(Math.max(...lines.map((line) => line.length))).toBe(80);
});

test("going back and forward asks the agent nothing twice, and both ends stop f and b", () => {
  const commands = ["p 1  2", "d1", "lhall.txt", "f5 2", "b", "b", "f3", "b100 1", "f15 9", "f"];
  const { stdout, read } = maze2("agent", commands, { agent: agentScript(`say("E")`, LOG) });
  expect(movesIn(stdout)).toEqual([0, 5, 10, 5, 0, 3, 6, 0, 15, 20]);
  expect(stdout).toMatch(/The game starts here[^]*ESCAPED after 20 moves\nThe game ends here/);
  const heard = read("log").trimEnd().split("\n");
  expect(heard.slice(0, 3)).toEqual(["p 1  2", "- new maze", "m 0 1"]);
  expect(heard).toHaveLength(3 + 20);
});

test("a mistyped command gets one line of help, and the session goes on", () => {
  const typos = ["f", "x", "d2", "m 1 2", "m 5 5 0 9 1", "m", "m 9999 0 0 1 1", "s shy", "l"];
  typos.push("l gone.txt", "f0", "b one", "f 1 2 3", "j0", "just go", "\x1b[A");
  const files = { agent: shellAgent("echo E") };
  const { status, stdout, stderr } = maze2("agent", [...typos, "", "- on", "l hall.txt\r"], files);
  expect({ status, stdout }).toEqual({ status: 0, stdout: "- on\nESCAPED after 20 moves\n" });
  expect(stderr).toMatch(new RegExp(`^([ -~]{10,80}\n){${typos.length}}$`));
});

test("s sets the style of m", () => {
  const { stdout } = maze2("sample_escape2", ["m 20 0 0 1 3", "s drunk", "m 20 0 0 1 3"]);
  const play = (style) =>
    run("getaway", ["play", "--maze", "20 0 0 1 3", "--monsters", style, "--", "sample_escape2"]);
  const [classic, drunk] = ["classic", "drunk"].map((style) => play(style).stdout);
  expect(stdout).toBe(classic + drunk);
  expect(drunk).not.toBe(classic);
});

test("a broken agent is started again for the next game, and hears its p lines again", () => {
  const agent = agentScript(`say(fs.existsSync("once") ? "E" : (fs.mkdirSync("once"), "?"))`, LOG);
  const { status, stdout, read } = maze2("agent", ["pfast", "l hall.txt", "l hall.txt"], { agent });
  expect(status).toBe(1);
  expect(stdout).toBe("BROKEN after 0 moves\nESCAPED after 20 moves\n");
  expect(read("log").match(/^pfast$/gm)).toHaveLength(2);
});

test("j ends after three broken games in a row", () => {
  const { stdout, stderr } = maze2("agent", ["j"], { agent: "#!/bin/sh\n" });
  expect(stdout).toMatch(/^FAILURE!\n3 games in a row.*\nEscaped 0 of 3 /);
  expect(stderr.match(/Broken game/g)).toHaveLength(3);
});

test("j K names the K-th maze not escaped, which m then plays", () => {
  const { stdout, read } = maze2("sample_escape2", ["j 2", "-", "m", "d1", "m"]);
  const [trial, again] = stdout.split("\n-\n");
  const [, escaped, mazes] = /Escaped (\d+) of (\d+)/.exec(trial)!.map(Number);
  expect(mazes - escaped).toBe(2);
  expect(read("FAILED_MAZE")).toMatch(new RegExp(`^m( \\d+){4} ${mazes}\n$`));
  const typed = read("FAILED_MAZE").trim();
  expect(again).toBe(maze2("sample_escape2", [typed, "d1", typed]).stdout);
  expect(again).toMatch(/^EATEN/);
});

test("a game without end pauses after 100,000 moves, and f goes on until Ctrl-C", async () => {
  const cwd = scratch({
    ...FILES,
    agent: shellAgent("echo W; [ $move != 100001 ] || : >on"),
  });
  const session = start("maze2", ["agent"], { cwd });
  session.child.stdin.write("l hall.txt\nf\n");
  await expect.poll(() => existsSync(join(cwd, "on")), EVENTUALLY).toBe(true);
  session.child.kill("SIGINT");
  session.child.stdin.end("b\n");
  expect(await session.closed).toEqual([0, null]);
  const [, at] = /^Paused after 100000 moves; f goes on.\nInterrupted.* (\d+) /.exec(
    session.stdout,
  )!;
  expect(movesIn(session.stdout)).toEqual([Number(at) - 1]);
});

for (const [name, agent] of [
  ["walks in circles", WEST.replace("while", ": >on\nwhile")],
  ["hangs", "#!/bin/sh\n: >on\nsleep 100\n"],
]) {
  testWith("python3", `Ctrl-C returns to the prompt from an agent that ${name}`, async () => {
    const cwd = scratch({ ...FILES, agent });
    const session = startOnTerminal("maze2", ["--start-time", "1000", "agent"], { cwd });
    await expect.poll(() => session.stdout, EVENTUALLY).toContain("> ");
    session.child.stdin.write("d1\rl hall.txt\rf999999999\r");
    await expect.poll(() => existsSync(join(cwd, "on")), EVENTUALLY).toBe(true);
    session.child.stdin.write("\x03- still here\r");
    await expect
      .poll(() => session.stdout, EVENTUALLY)
      .toMatch(/Move[^]*Move[^]*> [^]*- still here/);
    session.child.stdin.write("\x04");
    await session.closed;
  });
}
