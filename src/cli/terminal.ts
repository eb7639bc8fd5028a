import picocolors from "picocolors";
import { writeBlocking } from "../node/files/blocking.js";
import { isClosedPipe } from "../node/files/errors.js";

export type Colors = ReturnType<typeof picocolors.createColors>;

/** Colours for a stream: none unless it is a terminal, and none under `NO_COLOR`. */
export function colorsFor(stream: NodeJS.WriteStream): Colors {
  const wanted = !process.env.NO_COLOR && process.env.TERM !== "dumb";
  return picocolors.createColors(stream.isTTY === true && wanted);
}

let unread = 0;

/**
 * Writes results. Once their reader is gone they are dropped, and the command goes on, so that its
 * files and its exit code stay the same. `process.stdout` is slow to start and buffers without bound.
 */
export function write(text: string): void {
  if (unread > 0) return void unread++;
  try {
    writeBlocking(1, text);
  } catch (error) {
    if (!isClosedPipe(error)) throw error;
    unread = 1;
  }
}

/** How many writes have met a closed pipe. Work that is only for the reader should stop at the first. */
export function unreadWrites(): number {
  return unread;
}

/** Writes a line of results. */
export function print(line: string): void {
  write(`${line}\n`);
}

/** Writes a line that is not a result. */
export function note(line: string): void {
  process.stderr.write(`${line}\n`);
}

/** Writes much text that is not a result, at the pace of its reader. */
export function writeNote(text: string): void {
  try {
    writeBlocking(2, text);
  } catch (error) {
    if (!isClosedPipe(error)) throw error;
  }
}
