/** `getaway solve --batch`. */
import { fromSource } from "../../base/errors.js";
import { counted } from "../../base/text.js";
import { reading } from "../../system/files/errors.js";
import { linesIn, openStream } from "../../system/files/line-stream.js";
import { MEGABYTE, megabytesLeft } from "../../system/limits.js";
import { type Jobs, mapInOrder } from "./jobs.js";
import { answerLine, type BatchAnswer, type BatchLine } from "../../levels/batch.js";
import { checkOneLineEach } from "../../levels/formats/case-line.js";
import { isFiller } from "../../levels/formats/symbols.js";
import { without } from "../../levels/midgame.js";
import { EXIT } from "../exit.js";
import { note, onCtrlC, printLines, unreadWrites } from "../terminal.js";
import { checkOneStandardInput, readLevelOptions } from "./input.js";
import { type MidgameFlags, readActionNames } from "./midgame.js";

const LONGEST_LINE = 64 * MEGABYTE;
/** The memory that reading a case from a line can take, for each of its characters. */
const BYTES_PER_CHARACTER = 12;

export async function runBatch(
  path: string,
  flags: MidgameFlags & { readonly jobs?: number },
): Promise<void> {
  checkOneStandardInput(path, flags.rules, flags.after);
  const settings = { ...readLevelOptions(flags), after: readActionNames(flags.after) };
  fromSource("--forbid", () => without(settings.game.actions, flags.forbid ?? []));
  const interruption = onCtrlC();
  const { signal } = interruption;
  const counts = { optimal: 0, hopeless: 0, unknown: 0, invalid: 0 };
  // To write each line by itself takes longer than to solve a small case.
  const lines: string[] = [];
  const flush = (): void => {
    if (lines.length > 0) printLines(lines.splice(0));
    if (unreadWrites() > 0) interruption.abort();
  };
  const jobs: Jobs<BatchLine, BatchAnswer> = {
    name: "answer",
    shared: settings,
    here: (line, budget) => answerLine(line, { ...settings, ...budget }),
    deliver(answer) {
      if (lines.push(JSON.stringify(answer)) === 1) setImmediate(flush);
      counts[answer.status]++;
    },
  };
  await mapInOrder(casesIn(path, flags.memoryLimit, signal), jobs, { ...flags, signal }).finally(
    flush,
  );
  if (unreadWrites() > 0) return;
  const { unknown, invalid } = counts;
  if (signal.aborted) note("getaway: interrupted; any later lines have no result");
  if (unknown > 0) note(`getaway: ${counted(unknown, "case")} ended before a proof`);
  if (invalid > 0) note(`getaway: ${counted(invalid, "invalid line")}`);
  if (invalid > 0) process.exitCode = EXIT.badInput;
  else if (unknown > 0 || signal.aborted) process.exitCode = EXIT.outOfBudget;
}

async function* casesIn(
  path: string,
  memoryLimit: number | undefined,
  signal: AbortSignal,
): AsyncGenerator<BatchLine> {
  const input = openStream(path);
  signal.addEventListener("abort", () => input.destroy());
  const fitting = (megabytesLeft(memoryLimit) * MEGABYTE) / BYTES_PER_CHARACTER;
  try {
    for await (const lines of linesIn(input, Math.min(LONGEST_LINE, Math.max(MEGABYTE, fitting)))) {
      const firstTwo = lines.slice(0, 2).map(({ text }) => text ?? "");
      if (lines.at(0)?.number === 1) reading(path, () => checkOneLineEach(firstTwo));
      yield* lines.filter(({ text }) => text === null || !isFiller(text));
    }
  } catch (error) {
    if (!signal.aborted) throw error;
  }
}
