/** The jobs of `solve --batch` and `check`, on this thread or on several. Their results keep their order. */
import { availableParallelism } from "node:os";
import { pathToFileURL } from "node:url";
import { type Budget, nextTurn } from "../../levels/budget.js";
import { MEGABYTES_PER_THREAD, megabytesLeft, searchMegabytes } from "../../system/limits.js";
import { packagePath } from "../../system/package.js";
import type * as Work from "./job-worker.js";

export interface JobOptions {
  readonly jobs?: number;
  /** Megabytes for the whole process. Each thread gets an equal share. */
  readonly memoryLimit?: number;
  readonly signal: AbortSignal;
}

export interface Jobs<Item, Result> {
  /** The export of `job-worker.ts` that does on a thread what `here` does. */
  readonly name: keyof typeof Work;
  /** Sent to each thread once. */
  readonly shared?: unknown;
  readonly here: (item: Item, budget: Budget) => Promise<Result>;
  /** What a thread needs of an item, if that is not all of it. */
  readonly pack?: (item: Item) => unknown;
  readonly deliver: (result: Result, item: Item) => void;
}

/** How many items may wait for each thread, so that one slow item does not leave the others idle. */
const WINDOW = 8;
const TURN_MILLISECONDS = 10;

export async function mapInOrder<Item, Result>(
  items: AsyncIterable<Item> | Iterable<Item>,
  { name, shared, here, pack = (item) => item, deliver }: Jobs<Item, Result>,
  { jobs = 1, memoryLimit, signal }: JobOptions,
): Promise<void> {
  const left = megabytesLeft(memoryLimit);
  // No more threads than cores, for each would get less done within a time limit.
  const threads = Math.min(
    jobs,
    availableParallelism(),
    Math.floor(left / (2 * MEGABYTES_PER_THREAD)),
  );
  const share = searchMegabytes(threads > 1 ? left / threads - MEGABYTES_PER_THREAD : left);
  const stop = new Int32Array(new SharedArrayBuffer(4));
  signal.addEventListener("abort", () => Atomics.store(stop, 0, 1));
  const pool =
    threads > 1 &&
    new (await import("tinypool")).Tinypool({
      filename: pathToFileURL(packagePath("dist/bin/job-worker.js")).href,
      minThreads: threads,
      maxThreads: threads,
      workerData: { shared, stop, memoryLimit: share } satisfies Work.WorkerData,
    });
  const delivered: Promise<void>[] = [];
  let turnAt = 0;
  try {
    for await (const item of items) {
      const result = pool
        ? (pool.run(pack(item), { name }) as Promise<Result>)
        : here(item, { signal, memoryLimit: share });
      delivered.push(Promise.all([result, delivered.at(-1)]).then(([it]) => deliver(it, item)));
      if (delivered.length > (pool ? WINDOW * threads : 0)) await delivered.shift();
      // Ctrl-C is seen only in a turn of the event loop.
      if (Date.now() > turnAt) turnAt = await nextTurn().then(() => Date.now() + TURN_MILLISECONDS);
      if (signal.aborted) break;
    }
    await delivered.at(-1);
  } finally {
    if (pool) await pool.destroy();
  }
}
