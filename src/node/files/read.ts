import { closeSync, fstatSync, openSync } from "node:fs";
import { InputError } from "../../base/errors.js";
import { decodeText } from "../../base/encoding.js";
import { readBlocking } from "./blocking.js";
import { onFile, sourceName } from "./errors.js";
import { onDisk } from "./names.js";

const MEGABYTE = 1 << 20;

/** Reads a whole text file, or standard input for `-`. Stops as soon as the limit is passed. */
export function readText(path: string, limitMegabytes = 64): string {
  return onFile("read", path, () => {
    const descriptor = path === "-" ? 0 : openSync(onDisk(path), "r");
    try {
      const bytes = readUpTo(descriptor, limitMegabytes * MEGABYTE);
      if (bytes) return decodeText(bytes);
      const message = `${sourceName(path)} is over the limit of ${limitMegabytes} MB`;
      throw new InputError("too-large", message);
    } finally {
      if (descriptor !== 0) closeSync(descriptor);
    }
  });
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
  if (fstatSync(descriptor).size > limit) return undefined;
  const chunks: Uint8Array[] = [];
  const buffer = Buffer.allocUnsafe(1 << 16);
  for (let total = 0; total <= limit;) {
    const length = readBlocking(descriptor, buffer);
    if (length === 0) return Buffer.concat(chunks);
    chunks.push(Buffer.from(buffer.subarray(0, length)));
    total += length;
  }
  return undefined;
}
