/** Reads the lines of a file of any length, in constant memory. */
import { createReadStream, fstatSync, openSync } from "node:fs";
import type { Readable } from "node:stream";
import { InputError } from "../../base/errors.js";
import { encodingOf } from "../../base/text.js";
import { onFile, sourceName } from "./errors.js";

export interface NumberedLine {
  readonly number: number;
  /** Null for a line beyond the limit, of which nothing is kept. */
  readonly text: string | null;
}

/** `-` is standard input. */
export function openStream(path: string): Readable {
  const fd = path === "-" ? 0 : onFile("read", path, () => openSync(path, "r"));
  if (fstatSync(fd).isDirectory()) {
    throw new InputError("file", `cannot read ${sourceName(path)}: it is a folder`);
  }
  return path === "-" ? process.stdin : createReadStream(path, { fd });
}

/** The lines that each chunk completes, split and decoded as `splitLines` and `decodeText` do. */
export async function* linesIn(
  chunks: AsyncIterable<Uint8Array>,
  longest: number,
): AsyncGenerator<NumberedLine[]> {
  let number = 0;
  let open: string | null = "";
  /** What would complete a line break that ended the last chunk. */
  let secondHalf = "";
  const extended = (text: string): string | null =>
    open === null || open.length + text.length > longest ? null : open + text;
  for await (const chunk of decoded(chunks)) {
    if (chunk === "") continue;
    const parts = chunk.slice(chunk[0] === secondHalf ? 1 : 0).split(/(\r\n|\n\r|\n|\r)/);
    const lines: NumberedLine[] = [];
    for (let index = 0; index < parts.length - 1; index += 2) {
      lines.push({ number: ++number, text: extended(parts[index]) });
      open = "";
    }
    const rest = parts[parts.length - 1];
    const lastBreak = rest === "" ? parts.at(-2) : undefined;
    secondHalf = lastBreak === "\r" ? "\n" : lastBreak === "\n" ? "\r" : "";
    open = extended(rest);
    yield lines;
  }
  if (open !== "") yield [{ number: number + 1, text: open }];
}

async function* decoded(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<string> {
  let decoder: TextDecoder | undefined;
  let head: Uint8Array = new Uint8Array(0);
  for await (const chunk of chunks) {
    if (decoder) {
      yield decoder.decode(chunk, { stream: true });
      continue;
    }
    head = Buffer.concat([head, chunk]);
    if (head.length < 2) continue;
    decoder = new TextDecoder(encodingOf(head));
    yield decoder.decode(head, { stream: true });
  }
  yield decoder?.decode() ?? new TextDecoder().decode(head);
}
