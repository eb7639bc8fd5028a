/** Growth with size, the largest maps allowed, and many small maps: all as whole processes. */
import { readFileSync } from "node:fs";
import { randomStream } from "../../src/base/random.js";
import { packagePath } from "../../src/system/package.js";
import { makeCase } from "../../src/levels/formats/case.js";
import type { Solution } from "../../src/levels/solution.js";
import { drawTower } from "../../src/levels/generate/tower.js";
import { benchBudgets } from "./budgets.js";
import {
  type CommandRun,
  figure,
  measureUnit,
  median,
  solveCommand,
  solveText,
  startTable,
} from "./timing.js";

const SEEDS = [1, 2, 3, 4, 5];
const ROOM = 2000;

export function benchLimits(): void {
  const unit = measureUnit();
  console.log(`One unit is ${figure(unit)} ms.\n`);
  const printRow = startTable(["case", "seconds", "units", "MB", "result"]);
  const report = (name: string, run: Omit<CommandRun, "stdout">, result: string): void => {
    const { milliseconds, megabytes } = run;
    printRow([name, (milliseconds / 1000).toFixed(2), milliseconds / unit, megabytes, result]);
  };

  const [small, large] = [towers(316, 101), towers(1580, 201)];
  const growth = (key: keyof typeof small): string => figure(large[key] / small[key]);
  report("towers 316x101", small, "");
  report("towers 1580x201", large, `${growth("milliseconds")}x time, ${growth("megabytes")}x MB`);

  const empty = solveText(sealedRoom(" "));
  report("sealed room, empty", empty, statusOf(empty));
  const packed = solveText(sealedRoom("!"), ["--time-limit", "5", "--memory-limit", "500"]);
  report("sealed room, packed", packed, statusOf(packed));

  for (const name of ["random.jsonl", "traps.jsonl"]) {
    const file = packagePath(`cases/${name}`);
    const run = solveCommand(["--batch", file], 5);
    const listed = efforts(readFileSync(file, "utf8"));
    const right = efforts(run.stdout).filter((effort, line) => effort === listed[line]);
    report(name, run, `${right.length} of ${listed.length} right`);
  }
  benchBudgets(sealedRoom("!"));
}

function towers(width: number, height: number): Omit<CommandRun, "stdout"> {
  const runs = SEEDS.map((seed) =>
    solveText(makeCase({ map: drawTower(width, height, randomStream(seed)), chance: 1 })),
  );
  return {
    milliseconds: median(runs.map(({ milliseconds }) => milliseconds)),
    megabytes: median(runs.map(({ megabytes }) => megabytes)),
  };
}

/** At P=0, so that no limit on risk cuts the search short. The escapee is in the middle. */
export function sealedRoom(fill: string): string {
  const half = fill.repeat(ROOM / 2 - 2);
  const row = (middle: string): string => `#${half}${middle}${fill}${half}#\n`;
  const rows = row(fill).repeat(ROOM / 2 - 2);
  const wall = `${"#".repeat(ROOM)}\n`;
  return `0\n${wall}${rows}${row("o")}${row("|")}${rows}${wall}`;
}

function statusOf({ stdout }: CommandRun): string {
  return (JSON.parse(stdout) as Solution).status;
}

function efforts(lines: string): (number | null)[] {
  return lines
    .trim()
    .split("\n")
    .map((line) => (JSON.parse(line) as Solution).effort);
}
