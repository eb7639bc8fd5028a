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

export class MemoryWatch {
  private readonly timer: NodeJS.Timeout;

  /** Undefined if there is no limit, or no process. */
  static of(
    pid: number | undefined,
    megabytes: number | undefined,
    onExcess: () => void,
  ): MemoryWatch | undefined {
    if (pid === undefined || megabytes === undefined) return undefined;
    return new MemoryWatch(pid, megabytes, onExcess);
  }

  private constructor(
    private readonly pid: number,
    private readonly megabytes: number,
    private readonly onExcess: () => void,
  ) {
    this.timer = setInterval(() => this.look(), INTERVAL_MILLISECONDS).unref();
  }

  look(): void {
    const kilobytes = HAS_PROC ? fromProc(this.pid) : fromPs(this.pid);
    if (kilobytes > this.megabytes * 1024) this.onExcess();
  }

  stop(): void {
    clearInterval(this.timer);
  }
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
