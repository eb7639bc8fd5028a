import { printable, splitLines } from "../../base/text.js";

const SHOWN_LINES = 200;
const LINE_LENGTH = 200;
const TAIL_CHARACTERS = 2000;
const TAIL_LINES = 5;

/** Takes in an agent's standard error, however much: shows the start and remembers the end. */
export class ErrorLog {
  private readonly show?: (line: string) => void;
  private room: number;
  private partial = "";
  private tail = "";

  constructor(show?: (line: string) => void) {
    this.show = show;
    this.room = show ? SHOWN_LINES : 0;
  }

  add(text: string): void {
    this.tail = (this.tail + text).slice(-TAIL_CHARACTERS);
    if (this.room === 0) return;
    const lines = (this.partial + text).split(/\r?\n/);
    this.partial = (lines.pop() ?? "").slice(0, LINE_LENGTH);
    for (const line of lines.slice(0, this.room)) {
      this.show?.(tidy(line));
      if (--this.room === 0) this.show?.(`(no more is shown after ${SHOWN_LINES} lines)`);
    }
  }

  /** Shows a last line that has no line break. */
  end(): void {
    if (this.partial !== "") this.add("\n");
  }

  /** The last lines, ready to follow a message; nothing if all were shown as they came. */
  lastWords(): string {
    this.end();
    const lines = splitLines(this.tail).filter((line) => line.trim() !== "");
    if (this.room > 0 || lines.length === 0) return "";
    const quoted = lines.slice(-TAIL_LINES).map((line) => `\n  ${tidy(line)}`);
    return `\nIts standard error ended with:${quoted.join("")}`;
  }
}

function tidy(line: string): string {
  return printable(line.slice(0, LINE_LENGTH).replaceAll("\t", "  "));
}
