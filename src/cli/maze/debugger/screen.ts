/** What the debugger prints. Every screen fits 48 lines by 80 columns. */
import { printable } from "../../../base/text.js";
import { EXIT } from "../../exit.js";
import { print, unreadWrites } from "../../terminal.js";
import { noteAbove } from "../output/status-line.js";

export const HEIGHT = 48;
const WIDTH = 80;
const MOST_UNREAD_SCREENS = 5000;

/** Breaks a line to the screen's width. Any character that may be wide counts as two columns. */
export function fold(line: string): string[] {
  const rows = [""];
  let used = 0;
  for (const character of line) {
    const width = character < "\u1100" ? 1 : 2;
    if ((used += width) > WIDTH) {
      rows.push("");
      used = width;
    }
    rows[rows.length - 1] += character;
  }
  return rows;
}

/** Breaks a text between words. */
export function wrap(text: string): string[] {
  const lines = text.split("\n").flatMap((line) => line.match(/.{1,80}(?: |$)|\S+/g) ?? []);
  return lines.flatMap((line) => fold(line.trimEnd()));
}

/** Writes a message that may be long. */
export function warn(text: string): void {
  noteAbove(wrap(text).join("\n"));
}

/** Writes a message of one line, cut if it must be. */
export function hint(text: string): void {
  noteAbove(fold(text)[0]);
}

export function echoed(text: string): string {
  return fold(printable(text)).join("\n");
}

/** Prints, and yields to the event loop so that Ctrl-C is handled. */
export function show(lines: readonly string[]): Promise<void> {
  print(lines.join("\n"));
  // A script that nobody watches may still find a fault, so only one that runs on and on is cut short.
  if (unreadWrites() > MOST_UNREAD_SCREENS) process.exit(process.exitCode ?? EXIT.outOfBudget);
  return new Promise((resolve) => setImmediate(resolve));
}
