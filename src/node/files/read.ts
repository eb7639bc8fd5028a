import { isAscii } from "node:buffer";
import { closeSync, fstatSync, openSync } from "node:fs";
import { InputError } from "../../base/errors.js";
import { decodeText } from "../../base/encoding.js";
import { checkFits, offTheClock } from "../limits.js";
import { MEGABYTE } from "../memory.js";
import { readBlocking } from "./blocking.js";
import { onFile, sourceName } from "./errors.js";
import { onDisk } from "./names.js";

/** Reads a whole text file, or standard input for `-`. Stops as soon as the limit is passed. */
export function readText(path: string, limitMegabytes = 64): string {
  return onFile("read", path, () => {
    const descriptor = path === "-" ? 0 : openSync(onDisk(path), "r");
    try {
      const bytes = readUpTo(descriptor, limitMegabytes * MEGABYTE, `reading ${sourceName(path)}`);
      if (bytes) {
        checkFits(`reading ${sourceName(path)}`, bytes.length * (isAscii(bytes) ? 1 : 2));
        return decodeText(bytes);
      }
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

function readUpTo(descriptor: number, limit: number, activity: string): Uint8Array | undefined {
  const { size } = fstatSync(descriptor);
  if (size > limit) return undefined;
  // The bytes, and then their text.
  checkFits(activity, 2 * size);
  let buffer = Buffer.allocUnsafe(size + (1 << 16));
  for (let total = 0; total <= limit;) {
    if (total === buffer.length) {
      // A pipe does not tell its size.
      checkFits(activity, 2 * total);
      buffer = Buffer.concat([buffer], Math.min(2 * total, limit + 1));
    }
    const length = offTheClock(() => readBlocking(descriptor, buffer.subarray(total)));
    if (length === 0) return buffer.subarray(0, total);
    total += length;
  }
  return undefined;
}
