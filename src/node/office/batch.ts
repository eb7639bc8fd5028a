/** Streams a batch of office cases through one or more threads, and keeps the answers in order. */
import { fromSource } from "../../base/errors.js";
import type { BatchAnswer, BatchLine } from "../../office/batch.js";
import { checkOneLineEach } from "../../office/formats/case-line.js";
import { isFiller } from "../../office/formats/symbols.js";
import { sourceName } from "../files/errors.js";
import { linesIn, openStream } from "../files/line-stream.js";
import { MEGABYTE, megabytesLeft } from "../memory.js";
import { type BatchOptions, BatchPool } from "./batch-pool.js";
import { LINE_BYTES_PER_CHARACTER } from "./line-size.js";

const LONGEST_LINE = 64 << 20;
/** Cases go to a thread in groups of about this much work, so that quick ones share a message. */
const GROUP_MILLISECONDS = 10;
const LARGEST_GROUP = 32;

function longestLine({ memoryLimit }: BatchOptions): number {
  if (memoryLimit === undefined) return LONGEST_LINE;
  const fitting = (megabytesLeft(memoryLimit) * MEGABYTE) / LINE_BYTES_PER_CHARACTER;
  return Math.min(LONGEST_LINE, Math.max(MEGABYTE, Math.floor(fitting)));
}

export async function solveBatch(
  path: string,
  options: BatchOptions,
  deliver: (answers: readonly BatchAnswer[]) => void,
): Promise<void> {
  const input = openStream(path);
  const pool = new BatchPool(options);
  const underWay: Promise<void>[] = [];
  let groupSize = 1;
  /** Resolves when the lines are written, which is after all that `earlier` stands for. */
  const answer = async (lines: readonly BatchLine[], earlier?: Promise<void>): Promise<void> => {
    const { answers, milliseconds } = await pool.answer(lines);
    groupSize = Math.min(
      LARGEST_GROUP,
      Math.ceil((answers.length * GROUP_MILLISECONDS) / (milliseconds + 1)),
    );
    // Only the first line of a group can be left without a proof.
    const [first, ...more] = answers;
    let written = Promise.resolve(earlier).then(async () =>
      deliver([first.outOfMemory ? await pool.retry(lines[0], first) : first, ...more]),
    );
    for (const line of lines.slice(answers.length)) {
      // Each failure is met by the last of these, which waits for all before it.
      written.catch(() => undefined);
      if (pool.window === 1) await written;
      written = answer([line], written);
    }
    return written;
  };
  const send = (lines: readonly BatchLine[]): void => {
    const written = answer(lines, underWay.at(-1));
    // A failure must also end a wait for more input.
    written.catch((error: Error) => input.destroy(error));
    underWay.push(written);
  };
  options.signal.addEventListener("abort", () => input.destroy());
  try {
    for await (const lines of linesIn(input, longestLine(options))) {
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
