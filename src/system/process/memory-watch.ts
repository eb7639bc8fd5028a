/**
 * Holds a program to a memory limit by looking at what it uses. A limit on address space would be
 * stricter, but Java and Node reserve far more than they touch, and a failed `malloc` names no cause.
 */
import { spawnSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";

const HAS_PROC = existsSync(`/proc/${process.pid}/task/${process.pid}/children`);
const INTERVAL_MILLISECONDS = HAS_PROC ? 25 : 250;

/** What runtimes print when an allocation fails. */
export const OUT_OF_MEMORY =
  /OutOfMemoryError|heap out of memory|\bMemoryError\b|std::bad_alloc|allocation failed/;

export interface MemoryWatch {
  look(): void;
  stop(): void;
}

/** Undefined if there is no limit, or no process. */
export function watchMemory(
  pid: number | undefined,
  megabytes: number | undefined,
  onExcess: () => void,
): MemoryWatch | undefined {
  if (pid === undefined || megabytes === undefined) return undefined;
  const look = (): void => {
    if ((HAS_PROC ? fromProc : fromPs)(pid) > megabytes * 1024) onExcess();
  };
  const timer = setInterval(look, INTERVAL_MILLISECONDS).unref();
  return { look, stop: () => clearInterval(timer) };
}

/** What a process and its descendants hold together, or the peak of one if that is more. */
function fromProc(root: number): number {
  let [sum, peak] = [0, 0];
  const family = new Set([String(root)]);
  for (const pid of family) {
    try {
      const status = readFileSync(`/proc/${pid}/status`, "latin1");
      for (const [, name, size] of status.matchAll(/^(VmHWM|RssAnon|RssShmem|VmSwap):\s*(\d+)/gm)) {
        if (name === "VmHWM") peak = Math.max(peak, Number(size));
        else sum += Number(size);
      }
      for (const thread of readdirSync(`/proc/${pid}/task`)) {
        const children = readFileSync(`/proc/${pid}/task/${thread}/children`, "latin1");
        for (const child of children.match(/\d+/g) ?? []) family.add(child);
      }
    } catch {
      // It has just ended.
    }
  }
  return Math.max(sum, peak);
}

function fromPs(root: number): number {
  const { stdout } = spawnSync("ps", ["-A", "-o", "pid=,ppid=,rss="], { encoding: "latin1" });
  const rows = stdout.split("\n").map((line) => line.trim().split(/\s+/).map(Number));
  const family = new Set([root]);
  for (const pid of family)
    for (const [child, parent] of rows) if (parent === pid) family.add(child);
  return rows.reduce((sum, [pid, , size]) => sum + (family.has(pid) ? size : 0), 0);
}
