import { freemem, totalmem } from "node:os";
import { runInNewContext } from "node:vm";
import { setV8Flags } from "./v8-flags.js";

export const MEGABYTE = 2 ** 20;
/** What a worker thread takes before it does any work. */
export const MEGABYTES_PER_WORKER = 40;
/** Enough for a small map, however low the limit. */
const LEAST_FOR_A_SEARCH = 4;
/** The search's share of the free memory. The rest is for uncollected garbage and for the answer. */
const SEARCH_SHARE = 0.8;

/** Megabytes that this process may still take. Without a limit, half of what is free. */
export function megabytesLeft(processLimit?: number): number {
  const used = process.memoryUsage.rss();
  if (processLimit !== undefined) return processLimit - used / MEGABYTE;
  // Where no control group limits us, this is 0, undefined or huge.
  const groupLimit = process.constrainedMemory() || Infinity;
  // `availableMemory` is new in Node 20.13. `freemem` stands in, but knows nothing of control groups.
  const available = (process as Partial<NodeJS.Process>).availableMemory?.() ?? freemem();
  const free = freeBytes(process.platform, available, totalmem());
  return Math.min(free, groupLimit - used) / 2 / MEGABYTE;
}

/**
 * On macOS older versions of libuv count only the pages that hold nothing, not even a cache (libuv
 * issue 3897), and the system keeps few of those. So there a quarter of the memory counts as free.
 */
export function freeBytes(platform: NodeJS.Platform, reported: number, total: number): number {
  return platform === "darwin" ? Math.max(reported, total / 4) : reported;
}

/** How much of the megabytes left a search may hold in its stores. */
export function searchMegabytes(left: number): number {
  return Math.max(LEAST_FOR_A_SEARCH, Math.floor(left * SEARCH_SHARE));
}

let collect: (() => void) | undefined;

/** V8 does not know of our limit, and would keep garbage well past it. */
export function collectGarbage(): void {
  if (!collect) {
    setV8Flags("--expose-gc");
    collect = runInNewContext("gc") as () => void;
  }
  // Buffers are freed in the background, which the second collection waits for.
  collect();
  collect();
}
