/** Whether every office command keeps to its limits, on the largest inputs that are allowed. */
import { spawnSync } from "node:child_process";
import { closeSync, openSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { readStart } from "../../src/system/files/read.js";
import { packagePath } from "../../src/system/package.js";
import { GETAWAY, inScratchFolder, startTable, timed } from "./timing.js";

const SECONDS = 1;
const SIDE = 2000;
const LENGTH = Math.floor((SIDE * SIDE) / 3) - 2;
const CEILING = (SIDE * SIDE) / 4 - 2;
const STEP = " o.          o\n |.   -->    |\nx#         x#\n";

function corridor(length: number): string {
  const air = " ".repeat(length);
  return `0\n#o${air}\n#|${air}\n${"#".repeat(length + 2)}\n`;
}

/** A step that needs a row of smashable cells overhead, and smashes them all. */
function wideRule(width: number): string {
  const row = (before: string, gap: string, after: string): string =>
    `${before.padEnd(width)}${gap}${after}\n`;
  const [head, feet] = [row(" o.", "     ", "  o"), row(" |.", " --> ", "  |")];
  const top = row("!".repeat(width), "     ", "_".repeat(width));
  return `Step\n1 stp, 97%, mirror\n${STEP}\nWide\n1 stp, 90%, mirror\n${top}${head}${feet}${row("x#", "     ", "x#")}`;
}

function tiled(data: string): string {
  const size = `width="${SIDE}" height="${SIDE}"`;
  const tileset = '<tileset firstgid="1" name="t" tilewidth="8" tileheight="8"/>';
  return `<map orientation="orthogonal" ${size} tilewidth="8" tileheight="8">${tileset}<layer name="solid" ${size}>${data}</layer></map>`;
}

function inputs(room: string): Record<string, string> {
  return {
    "room.txt": room,
    "corridor.txt": corridor(LENGTH),
    "short.txt": corridor(100_000),
    "shaft.txt": `0\no\n|\n${" \n".repeat(SIDE * SIDE - 2)}`,
    "ceiling.txt": corridor(CEILING).replace("\n", `\n${"!".repeat(CEILING + 2)}\n`),
    "csv.tmx": tiled(`<data encoding="csv">${"0,".repeat(SIDE * SIDE - 1)}1</data>`),
    "tiles.tmx": tiled(`<data>${'<tile gid="1"/>\n'.repeat(SIDE * SIDE)}</data>`),
    "corridor.jsonl": `${JSON.stringify({ map: corridor(LENGTH) })}\n`,
    "risky.rules": `Step\n1 stp, 97%, mirror\n${STEP}`,
    "ties.rules": `Step\n1 stp, 50%, mirror\n${STEP}\nCrouch\n2 stp, 25%\n o\n |   -->   %\nx#        x#\n`,
    "wide.rules": wideRule(200_000),
    "walk.ans": `Required Effort: ${LENGTH + 1}\n${"Step Right\n".repeat(LENGTH + 1)}`,
    "loop.ans": `Required Effort: 1\n${"Crouch\nStand\n".repeat(5_000_000)}`,
    "no-hope.ans": "There is no hope!\n",
  };
}

/** The arguments, the memory limit, and how the output begins if the command gets to a result. */
const RUNS: readonly (readonly [line: string, megabytes: number, result?: RegExp])[] = [
  ["solve room.txt --explain", 150, /^There is no hope/],
  ["solve shaft.txt", 150, /^Required Effort: 0\n/],
  ["solve shaft.txt --json", 600, /"effort":0,/],
  ["solve corridor.txt --rules risky.rules --json", 600, /"effort":1333332,/],
  ["solve short.txt --rules risky.rules --explain", 150, /^Required Effort: 100001\n/],
  ["solve ceiling.txt --rules wide.rules", 150, /^Required Effort: 999999\n/],
  ["solve ceiling.txt --rules wide.rules", 300, /^Required Effort: 999999\n/],
  ["solve --batch corridor.jsonl", 150, /"effort":1333332,/],
  ["solve csv.tmx --start 9,9", 150, /^Required Effort: 0\n/],
  ["verify room.txt no-hope.ans", 150, /^Correct/i],
  ["verify corridor.txt walk.ans --legal-only", 150, /effort 1333332/],
  ["verify corridor.txt loop.ans", 150, /ends inside/],
  ["verify corridor.txt loop.ans", 300, /ends inside/],
  ["solve corridor.txt --after loop.ans", 300, /^Required Effort: 1333332\n/],
  ["test --cases room.txt -- cat no-hope.ans", 150],
  ["test --cases short.txt -- cat loop.ans", 300],
  ["test --fuzz 1 --rules wide.rules -- true", 300],
  ["check room.txt --softlocks", 150, /no plan/],
  ["check tiles.tmx --start 9,9", 600],
  ["check ceiling.txt --rules wide.rules", 300, /passed/],
  ["frontier room.txt", 150, /^There is no hope/],
  ["frontier short.txt --rules ties.rules --svg out/a.svg", 150, /100001/],
  ["show room.txt --softlocks", 150],
  ["show short.txt --svg out/a.svg", 150],
  ["show corridor.txt walk.ans --svg out/a.svg", 150],
  ["show corridor.txt walk.ans --json", 150, /"effort":1333332,/],
  ["show short.txt --animate", 150],
  ["generate tower 2000x2000", 150, /^1\n/],
  ["rules --rules wide.rules --json", 300, /"Step Right"/],
  ["rules --for tiles.tmx", 150],
  ["pddl room.txt out", 150],
  ["pddl short.txt out --rules risky.rules", 150],
  ["pddl ceiling.txt out --rules wide.rules", 300],
];

/** `room` is a sealed room of the largest size. */
export function benchBudgets(room: string): void {
  console.log(`\nEach with --time-limit ${SECONDS}. Within limits is at most 1 s and 20% over.\n`);
  const printRow = startTable(["command", "limit, MB", "seconds", "MB", "exit code", "verdict"]);
  inScratchFolder((cwd) => {
    for (const [name, text] of Object.entries(inputs(room))) writeFileSync(join(cwd, name), text);
    for (const [line, limit, result = /^/] of RUNS) {
      const { status, seconds, megabytes, stdout, stderr } = measure(line, limit, cwd);
      const isStopped = status === 2 || status === 3;
      const isClear = /limit|out of (time|memory)|before a proof|undecided/.test(stderr + stdout);
      const faults = [
        seconds > SECONDS + 1 && "TOO SLOW",
        !(megabytes <= 1.2 * limit) && "TOO LARGE",
        !(isStopped ? isClear : (status === 0 || status === 1) && result.test(stdout)) && "WRONG",
      ].filter((fault) => fault !== false);
      const verdict = faults.join(", ") || "within limits";
      printRow([line, limit, seconds.toFixed(2), megabytes, `${status}`, verdict]);
      if (faults.length === 0) continue;
      console.error(stderr.slice(0, 300) || stdout);
      process.exitCode = 1;
    }
  });
}

interface Measured {
  readonly status: number | null;
  readonly seconds: number;
  readonly megabytes: number;
  /** Only their beginnings. */
  readonly stdout: string;
  readonly stderr: string;
}

function measure(line: string, limit: number, cwd: string): Measured {
  const [command, ...args] = line.split(" ");
  const limits = ["--time-limit", `${SECONDS}`, "--memory-limit", `${limit}`];
  const words = ["-r", packagePath("bench/levels/peak.cjs"), GETAWAY, command, ...limits, ...args];
  const paths = ["stdout", "stderr"].map((name) => join(cwd, name));
  const files = paths.map((path) => openSync(path, "w"));
  const { status, output, milliseconds } = timed(() =>
    spawnSync(process.execPath, words, {
      cwd,
      stdio: ["ignore", ...files, "pipe"],
      timeout: 20_000,
    }),
  );
  for (const file of files) closeSync(file);
  rmSync(join(cwd, "out"), { recursive: true, force: true });
  const [stdout, stderr] = paths.map(readStart);
  return {
    status,
    seconds: milliseconds / 1000,
    megabytes: Number(output[3]) / 1024,
    stdout,
    stderr,
  };
}
