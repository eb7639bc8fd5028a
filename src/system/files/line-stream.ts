/** Reads the lines of a file of any length, in constant memory. */
import { createReadStream, fstatSync, openSync } from "node:fs";
import type { Readable } from "node:stream";
import { decoderFor, decodeText } from "../../base/encoding.js";
import { InputError } from "../../base/errors.js";
import { type Line, LineSplitter } from "../../base/line-splitter.js";
import { onFile, sourceName } from "./errors.js";

export interface NumberedLine {
  readonly number: number;
  /** Null for a line that is longer than the limit. */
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

/** The lines that each chunk completes, decoded as `decodeText` does. */
export async function* linesIn(
  chunks: AsyncIterable<Uint8Array>,
  longest: number,
): AsyncGenerator<NumberedLine[]> {
  const splitter = new LineSplitter(longest);
  let number = 0;
  const numbered = ({ text, length }: Line): NumberedLine => ({
    number: ++number,
    text: length > longest ? null : text,
  });
  for await (const chunk of decoded(chunks)) yield splitter.push(chunk).map(numbered);
  yield splitter.end().map(numbered);
}

/** Decodes a stream. Its first bytes are held back until there are enough to show the encoding. */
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
    decoder = decoderFor(head);
    yield decoder.decode(head, { stream: true });
  }
  yield decoder?.decode() ?? decodeText(head);
}
