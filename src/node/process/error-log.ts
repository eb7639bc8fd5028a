import { type Line, LineSplitter } from "../../base/line-splitter.js";
import { printable, splitLines } from "../../base/text.js";

const SHOWN_LINES = 200;
const LINE_LENGTH = 200;
const TAIL_CHARACTERS = 2000;
const TAIL_LINES = 5;

/** An agent's standard error, in constant memory: the first lines are shown, and the last are kept. */
export class ErrorLog {
  private readonly show?: (line: string) => void;
  /** How many more lines may be shown. */
  private room: number;
  private readonly lines = new LineSplitter(LINE_LENGTH);
  private tail = "";

  constructor(show?: (line: string) => void) {
    this.show = show;
    this.room = show ? SHOWN_LINES : 0;
  }

  add(text: string): void {
    this.tail = (this.tail + text).slice(-TAIL_CHARACTERS);
    if (this.room > 0) this.showLines(this.lines.push(text));
  }

  /** Shows a last line that has no line break. */
  end(): void {
    this.showLines(this.lines.end());
  }

  /** The last lines, as text to append to a fault's message. Empty if all were already shown. */
  lastWords(): string {
    this.end();
    const lines = splitLines(this.tail).filter((line) => line.trim() !== "");
    if (this.room > 0 || lines.length === 0) return "";
    const quoted = lines.slice(-TAIL_LINES).map((line) => `\n  ${tidy(line)}`);
    return `\nIts standard error ended with:${quoted.join("")}`;
  }

  private showLines(lines: readonly Line[]): void {
    for (const { text } of lines.slice(0, this.room)) {
      this.show?.(tidy(text));
      if (--this.room === 0) this.show?.(`(no more is shown after ${SHOWN_LINES} lines)`);
    }
  }
}

function tidy(line: string): string {
  return printable(line.slice(0, LINE_LENGTH).replaceAll("\t", "  "));
}
