/** The threads of `solve --batch` and `check`. */
import { availableParallelism } from "node:os";
import { pathToFileURL } from "node:url";
import type { Tinypool } from "tinypool";
import { MEGABYTES_PER_WORKER, megabytesLeft, searchMegabytes } from "../memory.js";
import { packagePath } from "../package.js";

export interface Shares {
  readonly threads: number;
  /** Megabytes for a search that runs alone. */
  readonly whole: number;
  /** Megabytes for a search on each thread. */
  readonly share: number;
}

/** No more threads than cores, for each would get less done within a time limit. */
export function shareOut(jobs: number, processLimit?: number): Shares {
  const left = megabytesLeft(processLimit);
  const affordable = Math.floor(left / (2 * MEGABYTES_PER_WORKER));
  const threads = Math.max(1, Math.min(jobs, availableParallelism(), affordable));
  const whole = searchMegabytes(left);
  const share = threads === 1 ? whole : searchMegabytes(left / threads - MEGABYTES_PER_WORKER);
  return { threads, whole, share };
}

export async function startWorkers(script: string, threads: number): Promise<Tinypool> {
  const { Tinypool } = await import("tinypool");
  const filename = pathToFileURL(packagePath(`dist/bin/${script}.js`)).href;
  return new Tinypool({ filename, minThreads: threads, maxThreads: threads });
}
