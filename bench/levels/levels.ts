/** `getaway check` on real games' levels and on long generated ones, as whole processes. */
import { cpSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { below, randomStream } from "../../src/base/random.js";
import { splitLines } from "../../src/base/text.js";
import { packagePath } from "../../src/system/package.js";
import type { Report } from "../../src/levels/index.js";
import { chooseCores, onCores, runPinned } from "./pinned.js";
import { figure, GETAWAY, inScratchFolder, measureUnit, runCommand, startTable } from "./timing.js";

export interface LevelsRequest {
  /** A folder that holds `mario/` and `lode-runner/`, as text. Without it, only generated levels run. */
  readonly corpus?: string;
  /** A JSON object of the best known efforts of the Lode Runner levels, by file name. */
  readonly bestKnown?: string;
  /** Which measurements to make; all by default. */
  readonly only?: readonly string[];
  /** How many Lode Runner levels to run at a time, each held to a core. */
  readonly jobs: number;
}

type Line = { readonly name: string } & (Report | { readonly status: "invalid"; effort?: null });

const PLATFORMER = ["--rules", packagePath("examples/games/platformer.rules")];
const DIGGER = ["--rules", packagePath("examples/games/digger.rules")];
const SIZES = [
  [250, 50],
  [500, 100],
  [1000, 100],
  [1000, 200],
] as const;

export async function benchLevels({ corpus, bestKnown, only, jobs }: LevelsRequest): Promise<void> {
  const wants = (name: string): boolean => only?.includes(name) ?? true;
  const unit = measureUnit();
  console.log(`One unit is ${figure(unit)} ms.\n`);
  if (wants("softlocks")) benchSoftlocks(unit);
  if (corpus === undefined) return console.log("Give --corpus FOLDER for the real levels.");
  if (wants("mario")) benchMario(join(corpus, "mario"), unit);
  if (wants("lode-runner")) await benchLodeRunner(join(corpus, "lode-runner"), bestKnown, jobs);
}

function check(
  args: readonly string[],
  times: number,
): ReturnType<typeof runCommand> & { lines: Line[] } {
  const run = runCommand(["check", "--json", ...args], times, [0, 1, 2, 3]);
  return { ...run, lines: splitLines(run.stdout).map((line) => JSON.parse(line) as Line) };
}

function count(lines: readonly Line[], status: Line["status"]): number {
  return lines.filter((line) => line.status === status).length;
}

function benchMario(folder: string, unit: number): void {
  const printRow = startTable(["Mario", "units", "MB", "proven", "no plan", "exit code"]);
  const report = (name: string, args: readonly string[]): void => {
    const { lines, milliseconds, megabytes, status } = check([...args, ...PLATFORMER], 5);
    const proven = `${count(lines, "optimal")} of ${lines.length}`;
    printRow([name, milliseconds / unit, megabytes, proven, count(lines, "hopeless"), status]);
  };
  report("as they are", [folder]);
  inScratchFolder((copy) => {
    cpSync(folder, copy, { recursive: true });
    const file = join(copy, readdirSync(copy).sort()[0]);
    const rows = splitLines(readFileSync(file, "utf8"));
    const wall = (row: string): string => `${row.slice(0, 100)}X${row.slice(101)}\n`;
    writeFileSync(file, rows.map(wall).join(""));
    report("one walled off", [copy]);
  });
  console.log();
}

/** Time is in proportion to area if the last column stays level. */
function benchSoftlocks(unit: number): void {
  const printRow = startTable(["--softlocks", "units", "MB", "effort", "softlock", "µs a cell"]);
  for (const [width, height] of SIZES) {
    inScratchFolder((folder) => {
      writeFileSync(join(folder, "level.txt"), drawLedges(width, height));
      const { lines, milliseconds, megabytes } = check([folder, "--softlocks", ...PLATFORMER], 3);
      const { effort, softlock } = lines[0] as Report;
      const found = softlock === false ? "none" : (softlock?.effort ?? "undecided");
      const perCell = (1000 * (milliseconds - unit)) / (width * height);
      printRow([
        `${width}x${height}`,
        milliseconds / unit,
        megabytes,
        effort ?? "-",
        found,
        perCell,
      ]);
    });
  }
  console.log();
}

/** Ledges all over, above a floor that leads to the exit. To prove no softlock takes every place. */
function drawLedges(width: number, height: number): string {
  const random = randomStream(1);
  const rows = Array.from({ length: height }, (_, y) => {
    const row = Array<string>(width).fill(y === height - 1 ? "X" : "-");
    for (let x = 0; y % 4 === 3 && y < height - 3 && x < width; x += 6 + below(random, 5)) {
      row.fill("X", x, x + 2 + below(random, 3));
    }
    return `${row.join("")}\n`;
  });
  return rows.join("");
}

/** A process for each level, so that the memory limit and the peak are that level's own. */
async function benchLodeRunner(
  folder: string,
  bestKnown: string | undefined,
  jobs: number,
): Promise<void> {
  const known = JSON.parse(bestKnown ? readFileSync(bestKnown, "utf8") : "{}") as Partial<
    Record<string, number>
  >;
  const printRow = startTable([
    "Lode Runner",
    "seconds",
    "MB",
    "status",
    "bound",
    "effort",
    "known",
  ]);
  const limits = ["--time-limit", "10", "--memory-limit", "500"];
  const node = [process.execPath, "-r", packagePath("bench/levels/peak.cjs")];
  const results = await onCores(
    chooseCores(jobs),
    readdirSync(folder).sort(),
    async (file, core) => {
      const command = [
        ...node,
        GETAWAY,
        "solve",
        "--json",
        join(folder, file),
        ...DIGGER,
        ...limits,
      ];
      const { outputs, milliseconds } = await runPinned(core, command);
      const solved = JSON.parse(outputs[0] || '{"status":"invalid"}') as Line;
      const line = { ...solved, name: file };
      const bound = line.status === "invalid" ? null : line.lowerBound;
      const efforts = [bound, line.effort, known[file]].map((effort) => effort ?? "-");
      printRow([file, milliseconds / 1000, Number(outputs[2]) / 1024, line.status, ...efforts]);
      return line;
    },
  );
  const planned = results.filter(({ effort }) => typeof effort === "number");
  const gaps = results.flatMap(({ name, effort }) => {
    const best = known[basename(name)];
    return best === undefined ? [] : [(effort ?? Infinity) - best];
  });
  const summary = [
    `Of ${results.length - count(results, "invalid")} levels that load, ${planned.length} have a plan,`,
    `${count(results, "optimal")} proven least, and ${count(results, "hopeless")} are proven to have none.`,
    `Of ${gaps.length} with a best known effort, ${gaps.filter((gap) => gap <= 0).length} match or beat it,`,
    `and ${gaps.filter((gap) => gap < 0).length} beat it.`,
  ];
  console.log(`\n${summary.join(" ")}`);
}
