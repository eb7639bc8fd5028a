export interface Line {
  /** The line without its break, cut off at the splitter's limit. */
  readonly text: string;
  /** Its length in the input, which is more than the text's if it was cut off. */
  readonly length: number;
}

/**
 * Splits text that arrives in chunks into lines at LF or CRLF, with the same result wherever the chunks end.
 * It keeps at most `limit` characters of a line, so an endless line cannot exhaust memory.
 * `node:readline` has no such limit, and serves neither blocking reads nor a browser.
 */
export class LineSplitter {
  private text = "";
  private length = 0;
  private endsInReturn = false;

  constructor(private readonly limit: number) {}

  /** What has come since the last line break. */
  get unfinished(): Line {
    return { text: this.text, length: this.length };
  }

  /** Takes the next chunk, and returns the lines that it completes. */
  push(chunk: string): Line[] {
    const lines: Line[] = [];
    let from = 0;
    for (let end = chunk.indexOf("\n"); end >= 0; end = chunk.indexOf("\n", from)) {
      this.append(chunk, from, end);
      lines.push(this.takeLine(this.endsInReturn ? this.length - 1 : this.length));
      from = end + 1;
    }
    this.append(chunk, from, chunk.length);
    return lines;
  }

  /** At the end of the input: the last line, if no break followed it. */
  end(): Line[] {
    return this.length === 0 ? [] : [this.takeLine(this.length)];
  }

  private append(chunk: string, from: number, to: number): void {
    if (from === to) return;
    this.text += chunk.slice(from, Math.min(to, from + this.limit - this.text.length));
    this.length += to - from;
    this.endsInReturn = chunk[to - 1] === "\r";
  }

  private takeLine(length: number): Line {
    const line = { text: this.text.slice(0, length), length };
    this.text = "";
    this.length = 0;
    this.endsInReturn = false;
    return line;
  }
}
