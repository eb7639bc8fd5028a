/** Streams a batch of office cases through one or more threads, and keeps the answers in order. */
import { pathToFileURL } from "node:url";
import { fromSource } from "../../base/errors.js";
import {
  answerLines,
  type BatchAnswers,
  type BatchLine,
  type BatchSettings,
} from "../../office/batch.js";
import { nextTurn } from "../../office/budget.js";
import { checkOneLineEach } from "../../office/formats/case-line.js";
import { isFiller } from "../../office/formats/symbols.js";
import { sourceName } from "../files/errors.js";
import { linesIn, openStream } from "../files/line-stream.js";
import { MEGABYTES_PER_WORKER, megabytesLeft, searchMegabytes } from "../memory.js";
import { packagePath } from "../package.js";
import type { BatchTask } from "./batch-worker.js";
import { stopFlagOf } from "./stop-flag.js";

export interface BatchOptions extends BatchSettings {
  readonly jobs: number;
  /** Megabytes for the whole process. */
  readonly memoryLimit?: number;
  readonly signal: AbortSignal;
}

interface Pool {
  readonly answer: (lines: readonly BatchLine[]) => Promise<BatchAnswers>;
  /** How many groups of lines may be under way or waiting for their turn to be written. */
  readonly window: number;
  readonly close: () => Promise<void>;
}

const LONGEST_LINE = 64 << 20;
/** Cases go to a thread in groups of about this much work, so that quick ones share a message. */
const GROUP_MILLISECONDS = 10;
const LARGEST_GROUP = 32;

export async function solveBatch(
  path: string,
  options: BatchOptions,
  deliver: (answers: BatchAnswers) => void,
): Promise<void> {
  const input = openStream(path);
  const pool = await startPool(options);
  const underWay: Promise<void>[] = [];
  let groupSize = 1;
  const send = (lines: readonly BatchLine[]): void => {
    const written = Promise.all([pool.answer(lines), underWay.at(-1)]).then(([answers]) => {
      const fitting = (lines.length * GROUP_MILLISECONDS) / (answers.milliseconds + 1);
      groupSize = Math.min(LARGEST_GROUP, Math.ceil(fitting));
      deliver(answers);
    });
    // A failure must also end a wait for more input.
    written.catch((error: Error) => input.destroy(error));
    underWay.push(written);
  };
  options.signal.addEventListener("abort", () => input.destroy());
  try {
    for await (const lines of linesIn(input, LONGEST_LINE)) {
      if (lines.at(0)?.number === 1) {
        const firstTwo = lines.slice(0, 2).map(({ text }) => text ?? "");
        fromSource(sourceName(path), () => checkOneLineEach(firstTwo));
      }
      const cases = lines.filter(({ text }) => text === null || !isFiller(text));
      while (cases.length > 0 && !options.signal.aborted) {
        send(cases.splice(0, groupSize));
        if (underWay.length >= pool.window) await underWay.shift();
      }
    }
    await underWay.at(-1);
  } catch (error) {
    if (!options.signal.aborted) throw error;
    await underWay.at(-1);
  } finally {
    await pool.close();
  }
}

async function startPool({ jobs, signal, memoryLimit, ...rest }: BatchOptions): Promise<Pool> {
  const left = megabytesLeft(memoryLimit);
  const threads = Math.min(jobs, Math.floor(left / (2 * MEGABYTES_PER_WORKER)));
  if (threads <= 1) {
    const settings = { ...rest, signal, memoryLimit: searchMegabytes(left) };
    return {
      answer: (lines) => nextTurn().then(() => answerLines(lines, settings)),
      window: 1,
      close: () => Promise.resolve(),
    };
  }
  const { Tinypool } = await import("tinypool");
  const filename = pathToFileURL(packagePath("dist/bin/office-batch.js")).href;
  const workers = new Tinypool({ filename, minThreads: threads, maxThreads: threads });
  const settings = { ...rest, memoryLimit: searchMegabytes(left / threads - MEGABYTES_PER_WORKER) };
  const stop = stopFlagOf(signal);
  return {
    answer: (lines) =>
      workers.run({ lines, settings, stop } satisfies BatchTask) as Promise<BatchAnswers>,
    window: 8 * threads,
    close: () => workers.destroy(),
  };
}
