import * as picocolors from "picocolors";
import { writeBlocking } from "../system/files/blocking.js";
import { isClosedPipe } from "../system/files/errors.js";
import { consoleOn } from "../system/windows.js";
import { offTheClock } from "../system/limits.js";

export type Colors = ReturnType<typeof picocolors.createColors>;

/** Colours for a stream: none unless it is a terminal, and none under `NO_COLOR`. */
export function colorsFor(stream: NodeJS.WriteStream): Colors {
  return picocolors.createColors(canRedraw(stream) && !process.env.NO_COLOR);
}

/** Whether a stream is a terminal that obeys escape codes. */
export function canRedraw(stream: NodeJS.WriteStream): boolean {
  return stream.isTTY === true && process.env.TERM !== "dumb";
}

/** From now on, Ctrl-C aborts this, and does not end the process. */
export function onCtrlC(): AbortController {
  const interruption = new AbortController();
  process.on("SIGINT", () => interruption.abort());
  return interruption;
}

/** All that is written goes through this, for a reader that would take some text for a command. */
export const output = { filter: (text: string): string => text };

function writeTo(descriptor: 1 | 2, text: string): void {
  const [screen, shown] = [consoleOn(descriptor), output.filter(text)];
  offTheClock(() => (screen ? screen.write(shown) : writeBlocking(descriptor, shown)));
}

let unread = 0;

/**
 * Writes results. Once their reader is gone they are dropped, and the command goes on, so that its
 * files and its exit code stay the same. `process.stdout` is slow to start and buffers without bound.
 */
export function write(text: string): void {
  if (unread > 0) return void unread++;
  try {
    writeTo(1, text);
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

export function printLines(lines: readonly string[]): void {
  print(lines.join("\n"));
}

export function printJson(value: object): void {
  print(JSON.stringify(value));
}

/** Writes a line that is not a result. */
export function note(line: string): void {
  writeNote(`${line}\n`);
}

export function writeNote(text: string): void {
  try {
    writeTo(2, text);
  } catch (error) {
    if (!isClosedPipe(error)) throw error;
  }
}
