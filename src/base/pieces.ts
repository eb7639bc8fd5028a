/** Text that is made as it is written, so that none of it has to be held whole. */
import { isRecord } from "./values.js";

/** A text, or its parts in order. What holds a generator can be read only once. */
export type Pieces = string | Iterable<Pieces>;

const CHUNK_LENGTH = 1 << 16;

/** The text in chunks that are worth a write each. */
export function* chunksOf(text: Pieces): Generator<string, undefined> {
  const open: Iterator<Pieces, unknown>[] = [[text].values()];
  let chunk = "";
  while (open.length > 0) {
    const next = open[open.length - 1].next();
    if (next.done) open.pop();
    else if (typeof next.value !== "string") open.push(next.value[Symbol.iterator]());
    else if ((chunk += next.value).length >= CHUNK_LENGTH) {
      yield chunk;
      chunk = "";
    }
  }
  if (chunk !== "") yield chunk;
}

export function joined(text: Pieces): string {
  return [...chunksOf(text)].join("");
}

/** As an array's `map`, one item at a time. */
export function* mapped<T, U>(
  items: Iterable<T>,
  make: (item: T, index: number) => U,
): Generator<U> {
  let index = 0;
  for (const item of items) yield make(item, index++);
}

export function* chained<T>(...lists: Iterable<T>[]): Generator<T> {
  for (const list of lists) yield* list;
}

export function* separated(parts: Iterable<Pieces>, separator: string): Generator<Pieces> {
  let gap = "";
  for (const part of parts) {
    yield typeof part === "string" ? gap + part : [gap, part];
    gap = separator;
  }
}

/** Ends each part with a line break. */
export function asLines(lines: Iterable<Pieces>): Pieces {
  return mapped(lines, (line) => (typeof line === "string" ? `${line}\n` : [line, "\n"]));
}

/** As `JSON.stringify` of plain data. A generator stands for a list of small values. */
export function jsonOf(value: unknown): Pieces {
  if (Array.isArray(value)) return ["[", separated(mapped(value, jsonOf), ","), "]"];
  if (!isRecord(value)) return JSON.stringify(value);
  if (Symbol.iterator in value) {
    const items = mapped(value as Iterable<unknown>, (item) => JSON.stringify(item));
    return ["[", separated(items, ","), "]"];
  }
  const fields = Object.entries(value)
    .filter(([, field]) => field !== undefined)
    .map(([key, field]) => [`${JSON.stringify(key)}:`, jsonOf(field)]);
  return ["{", separated(fields, ","), "}"];
}
