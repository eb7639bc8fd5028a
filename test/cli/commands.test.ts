/** What every command promises: about closed pipes, write-protected files, and its own faults. */
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { chmodSync, existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import manifest from "../../package.json";
import { mazeCommands } from "../../src/cli/maze/index.js";
import { levelCommands } from "../../src/cli/levels/index.js";
import { look, makeSight, reset } from "../../src/maze/index.js";
import { DOOR, DOOR_ROWS, SEALED } from "../levels/support.js";
import { binPath, inRepo, run, scratch } from "../support/cli.js";
import { snapshot } from "../support/files.js";

const fixture = (name) => readFileSync(inRepo(`test/fixtures/referee/${name}`), "utf8");
const BROKEN = "#!/bin/sh\ntouch started\necho nonsense\n";

const FILES = {
  "door.txt": DOOR,
  "sealed.txt": SEALED,
  "no-hope.ans": "There is no hope!\n",
  "wrong.ans": "Required Effort: 0\nDrop\n",
  "cases/1.txt": SEALED,
  "cases/2.txt": DOOR,
  "no-hope.sh": "#!/bin/sh\necho 'There is no hope!'\n",
  "broken.sh": BROKEN,
  "class/ann.sh": BROKEN,
  "line.maze": "Y***X\n",
  "part.jsonl": `${fixture("results-v1.jsonl").split("\n")[0]}\n`,
  "grades.jsonl": fixture("grades-v1.jsonl"),
  "game.json": fixture("replay-drawn-v1.json"),
};

const BATCH = `${JSON.stringify({ chance: 50, map: DOOR_ROWS })}\n`.repeat(50);

/** The command, its exit code, a file that it must still write, and its standard input. */
const CLOSED = [
  ["getaway solve door.txt", 0],
  ["getaway solve --batch", 0, undefined, BATCH],
  ["getaway verify door.txt no-hope.ans", 1],
  ["getaway test --cases cases -- ./no-hope.sh", 1],
  ["getaway test --fuzz 1 --save bug.txt -- true", 1, "bug.txt"],
  ["getaway check door.txt sealed.txt --baseline efforts.json --update", 1, "efforts.json"],
  ["getaway check sealed.txt door.txt --junit report.xml", 1, "report.xml"],
  ["getaway check door.txt --watch", 0],
  ["getaway frontier door.txt --svg a.svg", 0, "a.svg"],
  ["getaway show door.txt wrong.ans --animate --svg a.svg", 1, "a.svg"],
  ["getaway generate tower 20x9", 0],
  ["getaway rules", 0],
  ["getaway init cases --moves top-down", 0, "cases/getaway.rules"],
  ["getaway pddl door.txt task --json", 0, "task/problem.pddl"],
  ["getaway play line.maze --replay saved.json -- ./broken.sh", 1, "saved.json"],
  ["getaway judge --mazes 1 --out games.jsonl -- ./broken.sh", 1, "games.jsonl"],
  ["getaway compare --mazes 2 ./broken.sh ./broken.sh", 1],
  ["getaway report part.jsonl", 1],
  ["getaway grade class --no-sandbox --mazes 1 --csv board.csv", 0, "board.csv"],
  ["getaway check-agent -- ./broken.sh", 1],
  ["getaway replay game.json", 0, undefined, "f\nf\n"],
  ["getaway new-agent python mine", 0, "mine"],
  ["getaway export-problem maze escape.zip --mazes 100", 0, "escape.zip"],
  ["getaway web --port 0", 0],
  ["maze2 ./broken.sh", 1, undefined, "?\nd1\nm 5 5 0 2 1234\nf3\n"],
  ["escape2 --help", 0],
  ["sample_escape2", 0, undefined, `${makeSight(look(reset("Y***X")))}\n`.repeat(3)],
];

test("the table of closed pipes has every command", () => {
  const named = new Set(CLOSED.flatMap(([line]) => line.split(" ", 2)));
  const all = Object.keys({ ...manifest.bin, ...levelCommands, ...mazeCommands });
  expect(all.filter((name) => !named.has(name))).toEqual([]);
});

async function intoClosedPipe(line, cwd, input = "", streams = ["stdout"]) {
  const [bin, ...args] = line.split(" ");
  const child = spawn(process.execPath, [binPath(bin), ...args], { cwd, timeout: 60_000 });
  let stderr = "";
  child.stderr.on("data", (chunk) => (stderr += chunk));
  for (const stream of streams) child[stream].destroy();
  child.stdin.on("error", () => {}).end(input);
  const [status] = await once(child, "close");
  return { status, stderr };
}

test.each(CLOSED)("%s ends with %i into a closed pipe", async (line, code, file, input) => {
  const cwd = scratch(FILES);
  const { status, stderr } = await intoClosedPipe(line, cwd, input);
  expect(stderr).not.toMatch(/EPIPE|ECONNRESET|internal error|interrupted/);
  expect(status, stderr).toBe(code);
  if (file) expect(existsSync(join(cwd, file))).toBe(true);
});

test("a closed standard error changes no exit code either", async () => {
  const line = "getaway show door.txt wrong.ans";
  const { status } = await intoClosedPipe(line, scratch(FILES), "", ["stdout", "stderr"]);
  expect(status).toBe(1);
});

/** The command, the file that has no write bit, and the standard input. */
const PROTECTED = [
  ["getaway show door.txt --svg a.svg", "a.svg"],
  ["getaway frontier door.txt --svg a.svg", "a.svg"],
  ["getaway pddl door.txt task", "task/problem.pddl"],
  ["getaway test --fuzz 1 --save bug.txt -- ./broken.sh", "bug.txt"],
  ["getaway check door.txt --baseline efforts.json --update", "efforts.json"],
  ["getaway check door.txt --html report.html", "report.html"],
  ["getaway play line.maze --replay saved.json -- ./broken.sh", "saved.json"],
  ["getaway judge --out games.jsonl --resume -- ./broken.sh", "games.jsonl"],
  ["getaway judge --save-failures lost -- ./broken.sh", "lost/standard-classic-2.json"],
  ["getaway grade class --no-sandbox --csv board.csv", "board.csv"],
  ["getaway grade class --no-sandbox --out out.jsonl --resume", "out.jsonl"],
  ["getaway grade class --no-sandbox --feedback back", "back/ann.sh/feedback.txt"],
  ["getaway report grades.jsonl --gradebook book.csv", "book.csv"],
  ["maze2 ./broken.sh", "FAILED_MAZE", "j 1\n"],
];

test.each(PROTECTED)("%s refuses a write-protected %s before it starts", (line, file, input) => {
  const cwd = scratch({ ...FILES, "broken.sh": "#!/bin/sh\nread a && touch played\n", [file]: "" });
  chmodSync(join(cwd, file), 0o444);
  const before = snapshot(cwd);
  const [bin, ...args] = line.split(" ");
  const { status, stdout, stderr } = run(bin, args, { cwd, input });
  expect(stderr).toContain(`cannot write ${file}: it is write-protected`);
  expect([status, stdout, snapshot(cwd)]).toEqual([2, "", before]);
});

test.each([
  ["getaway", "solve", "door.txt"],
  ["getaway", "rules"],
  ["maze2", "--version"],
  ["escape2", "--version"],
  ["sample_escape2", "--version"],
])("a fault inside %s %s ends it with 70", (bin, ...args) => {
  const fault = `const fs = require("node:fs"), { writeSync } = fs;
    fs.writeSync = (fd, ...rest) => { if (fd === 1) throw new Error("boom"); return writeSync(fd, ...rest); };`;
  const cwd = scratch({ "door.txt": DOOR, "fault.cjs": fault });
  const env = { ...process.env, NODE_OPTIONS: "-r ./fault.cjs" };
  expect(run(bin, args, { cwd, env })).toMatchObject({
    status: 70,
    stderr: `${bin}: internal error: boom\n`,
  });
});

test.each(["solve", "check"])("V8 accepts the bytecode that the build made for %s", (name) => {
  const probe =
    "process.exit(require(process.argv[1]).script.cachedDataRejected === false ? 0 : 1)";
  const args = ["-e", probe, binPath("getaway"), name];
  expect(spawnSync(process.execPath, args).status).toBe(0);
});
