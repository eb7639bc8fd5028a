/** Times processes that are each held to one core, with `taskset` of util-linux. */
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import type { Readable } from "node:stream";
import { text } from "node:stream/consumers";
import { atExit } from "../../src/system/process/at-exit.js";

export interface PinnedRun {
  /** Null if it was killed. */
  readonly status: number | null;
  readonly isLate: boolean;
  readonly milliseconds: number;
  /** What it wrote to the descriptors 1, 2 and 3. */
  readonly outputs: readonly string[];
}

/** The last `count` of the cores that this process may use. */
export function chooseCores(count: number): number[] {
  const said = execFileSync("taskset", ["-p", String(process.pid)], { encoding: "utf8" });
  const mask = BigInt(`0x${said.trim().split(" ").at(-1)}`);
  const cores = [...mask.toString(2)].reverse().flatMap((bit, core) => (bit === "1" ? [core] : []));
  if (Number.isInteger(count) && count >= 1 && count <= cores.length) return cores.slice(-count);
  throw new Error(`--jobs must be from 1 to ${cores.length}, one for each core`);
}

/** Kills the command and its children once it has taken `most` milliseconds. */
export async function runPinned(
  core: number,
  command: readonly string[],
  { most, cwd }: { most?: number; cwd?: string } = {},
): Promise<PinnedRun> {
  const start = performance.now();
  const child = spawn("taskset", ["-c", String(core), ...command], {
    cwd,
    detached: true,
    stdio: ["ignore", "pipe", "pipe", "pipe"],
  });
  const killGroup = atExit(() => {
    const isRunning = child.exitCode === null && child.signalCode === null;
    if (isRunning && child.pid) process.kill(-child.pid, "SIGKILL");
  });
  let isLate = false;
  const stop = (): void => {
    isLate = true;
    killGroup();
  };
  const timer = most === undefined ? undefined : setTimeout(stop, most);
  const outputs = Promise.all(child.stdio.slice(1).map((stream) => text(stream as Readable)));
  await once(child, "exit");
  const milliseconds = performance.now() - start;
  clearTimeout(timer);
  killGroup();
  return { status: child.exitCode, isLate, milliseconds, outputs: await outputs };
}

/** Gives each item to the next free core. The results are in the order in which they came. */
export async function onCores<Item, Result>(
  cores: readonly number[],
  items: readonly Item[],
  run: (item: Item, core: number) => Promise<Result>,
): Promise<Result[]> {
  const waiting = items.values();
  const results: Result[] = [];
  await Promise.all(
    cores.map(async (core) => {
      for (const item of waiting) results.push(await run(item, core));
    }),
  );
  return results;
}
