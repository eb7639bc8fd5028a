import { closeSync, fstatSync, openSync, readdirSync } from "node:fs";
import { InputError } from "../../base/errors.js";
import { decodeText } from "../../base/encoding.js";
import { MEGABYTE, offTheClock } from "../limits.js";
import { whenFree } from "../windows.js";
import { readBlocking } from "./blocking.js";
import { onFile, reading, sourceName } from "./errors.js";

/** Standard input can be read only once, so it is kept here. */
export const standardInput: { bytes?: Uint8Array } = {};

/** `--watch` listens here for each path that a result depends on, just before it is looked at. */
export const inputs: { listener?: (path: string) => void } = {};

/** The names in a folder, sorted. */
export function listFolder(path: string): string[] {
  inputs.listener?.(path);
  return onFile("read", path, () => readdirSync(path)).sort();
}

/** Reads a whole text file, or standard input for `-`. Stops as soon as the limit is passed. */
export function readText(path: string, limitMegabytes?: number): string {
  return decodeText(readBytes(path, limitMegabytes));
}

export function readParsed<T>(
  path: string,
  parse: (text: string) => T,
  limitMegabytes?: number,
): T {
  const text = readText(path, limitMegabytes);
  return reading(path, () => parse(text));
}

export function readBytes(path: string, limitMegabytes = 64): Uint8Array {
  inputs.listener?.(path);
  const limit = limitMegabytes * MEGABYTE;
  const bytes = onFile("read", path, () => {
    if (path === "-") return (standardInput.bytes ??= readUpTo(0, limit));
    const descriptor = whenFree(() => openSync(path, "r"));
    try {
      return readUpTo(descriptor, limit);
    } finally {
      closeSync(descriptor);
    }
  });
  if (bytes) return bytes;
  throw new InputError(
    "too-large",
    `${sourceName(path)} is over the limit of ${limitMegabytes} MB`,
  );
}

/** The first bytes of a file, one character each, to tell its kind. Empty if it cannot be read. */
export function readStart(path: string): string {
  let descriptor: number | undefined;
  try {
    descriptor = openSync(path, "r");
    const buffer = Buffer.alloc(256);
    return buffer.toString("latin1", 0, readBlocking(descriptor, buffer));
  } catch {
    return "";
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}

function readUpTo(descriptor: number, limit: number): Uint8Array | undefined {
  const { size } = fstatSync(descriptor);
  if (size > limit) return undefined;
  let buffer = Buffer.allocUnsafe(size + (1 << 16));
  for (let total = 0; total <= limit;) {
    // A pipe does not tell its size.
    if (total === buffer.length) buffer = Buffer.concat([buffer], Math.min(2 * total, limit + 1));
    const length = offTheClock(() => readBlocking(descriptor, buffer.subarray(total)));
    if (length === 0) return buffer.subarray(0, total);
    total += length;
  }
  return undefined;
}
