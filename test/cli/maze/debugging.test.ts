import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { Viewer } from "../../../src/cli/maze/debugger/viewer.js";
import { makeReplay, parseReplay } from "../../../src/maze/formats/replay.js";
import { ErrorRecord } from "../../../src/maze/referee/error-record.js";
import { historyOf } from "../../../src/maze/referee/history.js";
import { EVENTUALLY, shellAgent, start, startOnTerminal, testWith } from "../../support/agents.js";
import { getaway, inRepo, run, scratch } from "../../support/cli.js";

const LOST = readFileSync(inRepo("test/fixtures/referee/replay-stderr-v1.json"), "utf8");
const CHATTY = shellAgent(`echo "at $move" >&2; echo "$1"`);

test("play names the cause and the last chance, and saves standard error with its moves", () => {
  const cwd = scratch({ agent: CHATTY });
  const args = ["play", "--json", "--replay", "a.json", "--", "agent", "E"];
  expect(JSON.parse(getaway(args, { cwd, input: "X*Y***M" }).stdout)).toMatchObject({
    outcome: "eaten",
    cause: "walkedIn",
    lastChance: { move: 2, reply: "W", proven: true },
  });
  expect(readFileSync(join(cwd, "a.json"), "utf8")).toBe(makeReplay(parseReplay(LOST)));
});

test("each frame has its own standard error, however late, and nothing is read after q", () => {
  const cwd = scratch({ agent: CHATTY, "hall.txt": "Y*X" });
  const input = "d1\nl hall.txt\nf300\nb1\ne\nw\nq\n- unread\n";
  const { stdout, stderr } = run("maze2", ["agent", "W"], { cwd, input });
  expect(stderr).toBe("agent: at 300\nagent: at 299\nagent: at 300\n");
  expect(stdout).toMatch(/\nagent: at 299\n[^]*Cause: went in circles.\n$/);
});

test("a crash between frames still shows its standard error, once", () => {
  const cwd = scratch({ agent: shellAgent("echo Traceback >&2; exit 1"), "hall.txt": "Y*X" });
  const { stderr } = run("maze2", ["agent"], { cwd, input: "d1\nl hall.txt\nf\n" });
  expect(stderr).toMatch(/^agent: Traceback\nBroken game[^]*code\s1\n$/);
});

test("a long game keeps the standard error of its latest moves", () => {
  const record = new ErrorRecord();
  for (let move = 1; move <= 20_000; move++) record.add(move, ["x".repeat(200)]);
  expect([record.at(1).length, record.at(19_000).length]).toEqual([0, 1]);
  expect(JSON.stringify(record.lines()).length).toBeLessThan(1_200_000);
});

test("maze2 restarts an agent that has changed, but not in the middle of a game", async () => {
  const cwd = scratch({ agent: shellAgent("echo E"), "hall.txt": "X*Y*M" });
  const session = start("maze2", ["agent"], { cwd });
  session.child.stdin.write("l hall.txt\nd1\nl hall.txt\n");
  await expect.poll(() => session.stdout, EVENTUALLY).toContain("Move 0");
  writeFileSync(join(cwd, "agent"), shellAgent("echo W"));
  session.child.stdin.write("f\nd0\nl hall.txt\nl hall.txt\nq\n");
  expect(await session.closed).toEqual([0, null]);
  expect(session.stdout.match(/EATEN|ESCAPED/g)).toEqual(["EATEN", "EATEN", "ESCAPED", "ESCAPED"]);
  expect(session.stderr).toMatch(/^.*The old one ends this game.*\n.*it is restarted.\n$/);
});

test("judge counts the losses by cause, and --retry plays just those mazes", () => {
  const cwd = scratch();
  const judge = (args) => getaway(["judge", "--json", ...args.split(" ")], { cwd });
  const first = JSON.parse(
    judge("--mazes 12 --monsters bold --save-failures lost -- sample_escape2").stdout,
  );
  const saved = readdirSync(join(cwd, "lost"));
  expect(saved.length).toBeGreaterThan(1);
  expect(saved).toHaveLength(first.mazes - first.escaped);
  expect(Object.values<number>(first.losses).reduce((a, b) => a + b)).toBe(saved.length);

  writeFileSync(join(cwd, "lost/drawn.json"), LOST);
  writeFileSync(join(cwd, "lost/notes.txt"), "no replay");
  const again = JSON.parse(judge("--retry lost --save-failures still -- sample_escape2").stdout);
  expect(again).toMatchObject({ mazes: saved.length + 1, escaped: 1, losses: first.losses });
  expect(again.lost.toSorted()).toEqual(saved);
  const read = (folder) => readFileSync(join(cwd, folder, saved[0]), "utf8");
  expect(read("still")).toBe(read("lost"));
});

test.each([
  ["--retry empty", "holds no replays"],
  ["--retry bad", "a.json: not a replay"],
  ["--retry bad --seed 4", "cannot be used with"],
])("judge %s is refused", (args, cause) => {
  const cwd = scratch({ "empty/a.txt": "", "bad/a.json": '{"version":1}' });
  const result = getaway(["judge", ...args.split(" "), "--", "escape2"], { cwd });
  expect(result).toMatchObject({ status: 2, stderr: expect.stringContaining(cause) });
});

test("the viewer's keys step, jump and stop at both ends", () => {
  const viewer = new Viewer(historyOf(parseReplay(LOST)));
  const after = (...keys) => {
    for (const key of keys) viewer.press(key);
    return viewer.draw(48).join("\n");
  };
  expect(after("b")).toMatch(/^X\*Y\*\*\*M\nMove 0,/);
  expect(after("pagedown")).toMatch(/Move 2,[^]*agent: at 2[^]*EATEN.*walked into a monster/);
  expect(after("w")).toMatch(/^X\*\.Y\*M\*\nMove 1,[^]*replied E. This survives: W /);
  expect(after("g", "9", "backspace", "2", "return")).toContain("Move 2,");
});

test.each([48, 24, 5])("the viewer fits the largest frame into %i rows", (rows) => {
  const maze = [`X${"*".repeat(79)}`, ...Array(38).fill("*"), "Y"].join("\n");
  const stderr = { 1: Array(40).fill("\x1b[2J".repeat(50)) };
  const viewer = new Viewer(historyOf({ maze, replies: [`N${"x".repeat(79)}`], stderr }));
  viewer.press("f");
  const lines = viewer.draw(rows);
  expect(lines).toHaveLength(rows);
  for (const line of lines) expect(line).toMatch(/^[ -~]{0,80}$/);
  if (rows > 5) expect(lines).toContain("Y");
});

testWith(
  "python3",
  "on a terminal, replay takes single keys and gives the screen back",
  async () => {
    const session = startOnTerminal("getaway", ["replay", "a.json"], {
      cwd: scratch({ "a.json": LOST }),
    });
    await expect.poll(() => session.stdout, EVENTUALLY).toContain("Move 0");
    session.child.stdin.write("\x1b[Cq");
    expect(await session.closed).toEqual([0, null]);
    expect(session.stdout).toContain("Move 1");
    expect(session.stdout.endsWith("\x1b[?25h\x1b[?1049l")).toBe(true);
  },
);

testWith(
  "python3",
  "on a terminal, maze2 says why, and writes above the progress bar",
  async () => {
    const cwd = scratch({ agent: CHATTY, "hall.txt": "X*Y***M" });
    const session = startOnTerminal("maze2", ["agent", "E"], { cwd });
    await expect.poll(() => session.stdout, EVENTUALLY).toContain("> ");
    session.child.stdin.write("l hall.txt\rj 1\rq\r");
    await session.closed;
    expect(session.stdout).toMatch(
      /walked into a monster.*\r\nLast chance: at move 2, the reply W /,
    );
    const judging = session.stdout.slice(session.stdout.indexOf("Judging"));
    expect(judging.split("\r\x1b[Kagent: ")).toHaveLength(judging.split("agent: ").length);
    expect(judging).toMatch(/agent: at 1[^]*Losses by cause/);
  },
);
