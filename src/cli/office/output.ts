/** Writes what office commands make, a piece at a time and within the limits. */
import { asLines, chunksOf, jsonOf, type Pieces } from "../../base/pieces.js";
import { sourceName } from "../../node/files/errors.js";
import { writeWhole } from "../../node/files/write.js";
import { inTime, offTheClock } from "../../node/limits.js";
import { unreadWrites, write as writeText } from "../terminal.js";

const ACTIVITY = "writing the result";

/** Does the work that leads up to a result within the time limit. */
export function prepared<T>(make: () => T): T {
  return inTime(ACTIVITY, make);
}

/** Writes to standard output, or to wherever `to` does. */
export function write(text: Pieces, to = writeText): void {
  const chunks = chunksOf(text);
  const next = (): string | undefined => chunks.next().value;
  for (let chunk = prepared(next); chunk !== undefined; chunk = prepared(next)) {
    offTheClock(to.bind(null, chunk));
    if (to === writeText && unreadWrites() > 0) return;
  }
}

/** For a few lines, which are written whatever the time. */
export function writeLines(lines: readonly string[]): void {
  offTheClock(() => writeText(`${lines.join("\n")}\n`));
}

export function writeJson(value: object): void {
  write(asLines([jsonOf(value)]));
}

/** Writes texts by their paths. If the time runs out, no file is changed. */
export function writeFiles(...files: (readonly [path: string, text: Pieces])[]): void {
  if (files.length === 0) return;
  const [[path, text], ...rest] = files;
  writeWhole(path, (append) => {
    inTime(`writing ${sourceName(path)}`, () => {
      for (const chunk of chunksOf(text)) append(chunk);
    });
    writeFiles(...rest);
  });
}
