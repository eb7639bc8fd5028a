import { type Line, LineSplitter } from "../base/line-splitter.js";
import { printable, splitLines } from "../base/text.js";

const SHOWN_LINES = 200;
const LINE_LENGTH = 200;
const TAIL_CHARACTERS = 2000;
const TAIL_LINES = 5;
const FRAME = /^\s+at /;

/** Where an agent's standard error goes. Its lines are cut short and made printable. */
export interface ErrorOptions {
  /** Gets the first lines. */
  readonly showError?: (line: string) => void;
  /** Gets every line, and returns whether the user will see it. */
  readonly hearError?: (line: string) => boolean;
  /** Whether a channel keeps the lines of each move. That slows a move a little. */
  readonly keepErrors?: boolean;
}

/** An agent's standard error, in constant memory: the first lines are shown, and the last are kept. */
export class ErrorLog {
  /** How many more lines may be shown. */
  private room: number;
  private readonly lines = new LineSplitter(LINE_LENGTH);
  private tail = "";
  private lastWasSeen = false;

  constructor(private readonly options: ErrorOptions) {
    this.room = options.showError ? SHOWN_LINES : 0;
  }

  add(text: string): void {
    this.tail = (this.tail + text).slice(-TAIL_CHARACTERS);
    if (this.room > 0 || this.options.hearError) this.showLines(this.lines.push(text));
  }

  /** Shows a last line that has no line break. */
  end(): void {
    this.showLines(this.lines.end());
  }

  /** The last lines, as text to append to a fault's message. Empty if they were already shown. */
  lastWords(): string {
    this.end();
    // Java and Node print the error above its stack, so only a stack's first frame is kept.
    const lines = splitLines(this.tail).filter(
      (line, index, all) =>
        line.trim() !== "" && !(FRAME.test(line) && FRAME.test(all[index - 1] ?? "")),
    );
    if (this.room > 0 || this.lastWasSeen || lines.length === 0) return "";
    const quoted = lines.slice(-TAIL_LINES).map((line) => `\n  ${tidy(line)}`);
    return `\nIts standard error ended with:${quoted.join("")}`;
  }

  private showLines(lines: readonly Line[]): void {
    const { showError, hearError } = this.options;
    if (hearError) for (const { text } of lines) this.lastWasSeen = hearError(tidy(text));
    for (const { text } of lines.slice(0, this.room)) {
      showError?.(tidy(text));
      if (--this.room === 0) showError?.(`(no more is shown after ${SHOWN_LINES} lines)`);
    }
  }
}

function tidy(line: string): string {
  return printable(line.slice(0, LINE_LENGTH).replaceAll("\t", "  "));
}
