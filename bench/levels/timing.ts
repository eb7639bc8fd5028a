/** Times whole processes. */
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { packagePath } from "../../src/system/package.js";

export const GETAWAY = packagePath("dist/bin/getaway.cjs");

export function median(values: readonly number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1];
}

export function repeat<T>(times: number, run: () => T): T[] {
  return Array.from({ length: times }, run);
}

export function timed<T>(run: () => T): T & { milliseconds: number } {
  const start = performance.now();
  return { ...run(), milliseconds: performance.now() - start };
}

/** The best of 7 runs of `node -e 0`, in milliseconds. */
export function measureUnit(): number {
  const runs = repeat(7, () => timed(() => spawnSync(process.execPath, ["-e", "0"])));
  return Math.min(...runs.map(({ milliseconds }) => milliseconds));
}

export interface CommandRun {
  readonly stdout: string;
  readonly milliseconds: number;
  readonly megabytes: number;
}

export function solveCommand(args: readonly string[], times: number): CommandRun {
  return runCommand(["solve", ...args], times, [0, 3]);
}

/** Runs `getaway`, which must end with one of the exit codes. Time and memory are medians over the runs. */
export function runCommand(
  args: readonly string[],
  times: number,
  codes: readonly number[],
): CommandRun & { readonly status: number } {
  const command = ["-r", packagePath("bench/levels/peak.cjs"), GETAWAY, ...args];
  const runs = repeat(times, () =>
    timed(() =>
      spawnSync(process.execPath, command, {
        encoding: "utf8",
        stdio: ["ignore", "pipe", "pipe", "pipe"],
        maxBuffer: 2 ** 28,
      }),
    ),
  );
  const failed = runs.find(({ status }) => status === null || !codes.includes(status));
  if (failed) throw new Error(`getaway ${args.join(" ")} failed: ${failed.stderr}`);
  return {
    stdout: runs[0].stdout,
    status: Number(runs[0].status),
    milliseconds: median(runs.map(({ milliseconds }) => milliseconds)),
    megabytes: median(runs.map(({ output }) => Number(output[3]) / 1024)),
  };
}

export function solveText(text: string, args: readonly string[] = []): CommandRun {
  return inScratchFolder((folder) => {
    writeFileSync(join(folder, "case.txt"), text);
    return solveCommand(["--json", ...args, join(folder, "case.txt")], 1);
  });
}

export function inScratchFolder<T>(use: (folder: string) => T): T {
  const folder = mkdtempSync(join(tmpdir(), "getaway-bench-"));
  try {
    return use(folder);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** Prints the head of a Markdown table, and returns what prints a row of it. */
export function startTable(
  columns: readonly string[],
): (cells: readonly (string | number)[]) => void {
  const printRow = (cells: readonly (string | number)[]): void => {
    const padded = cells.map((cell, index) => {
      const text = typeof cell === "number" ? figure(cell) : cell;
      return index === 0 ? text.padEnd(28) : text.padStart(Math.max(8, columns[index].length));
    });
    console.log(`| ${padded.join(" | ")} |`);
  };
  printRow(columns);
  printRow(columns.map((_, index) => (index === 0 ? "---" : "--:")));
  return printRow;
}

export function figure(value: number): string {
  return value.toLocaleString("en-US", { maximumFractionDigits: value < 20 ? 1 : 0 });
}
