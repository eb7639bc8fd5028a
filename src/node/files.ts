import {
  closeSync,
  existsSync,
  fstatSync,
  mkdirSync,
  openSync,
  readSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
  writeSync,
} from "node:fs";
import { dirname } from "node:path";
import { InputError, messageOf } from "../base/errors.js";
import { decodeText, printable } from "../base/text.js";

const MEGABYTE = 1 << 20;

const CAUSES: Readonly<Record<string, string>> = {
  ENOENT: "no such file or folder",
  EISDIR: "it is a folder",
  ENOTDIR: "it, or a part of its path, is not a folder",
  EEXIST: "a file is in the way",
  EACCES: "permission denied",
  EPERM: "permission denied",
  EROFS: "the disk is read-only",
  ENOSPC: "the disk is full",
};

/** The `code` of an error from the operating system. */
export function systemCode(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException | undefined)?.code;
}

/** What to call a path in messages; `-` is standard input. */
export function sourceName(path: string): string {
  return path === "-" ? "standard input" : printable(path);
}

/** Runs `work`, and turns a failure of the file system into an `InputError` about `path`. */
export function onFile<T>(verb: "read" | "write", path: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    const code = systemCode(error);
    if (error instanceof InputError || code === undefined) throw error;
    const cause = CAUSES[code] ?? messageOf(error);
    throw new InputError("file", `cannot ${verb} ${sourceName(path)}: ${cause}`);
  }
}

/** A blocking read, even from a descriptor that was left non-blocking. Returns 0 at the end. */
export function readBlocking(descriptor: number, into: Uint8Array): number {
  for (;;) {
    try {
      return readSync(descriptor, into);
    } catch (error) {
      if (systemCode(error) === "EOF") return 0;
      waitIfBusy(error);
    }
  }
}

/** Writes all of a text, even to a descriptor that was left non-blocking. */
export function writeBlocking(descriptor: number, text: string): void {
  const bytes = Buffer.from(text);
  for (let written = 0; written < bytes.length;) {
    try {
      written += writeSync(descriptor, bytes, written);
    } catch (error) {
      waitIfBusy(error);
    }
  }
}

function waitIfBusy(error: unknown): void {
  if (systemCode(error) !== "EAGAIN") throw error;
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 2);
}

/** Reads a whole text file, or standard input for `-`. Stops as soon as the limit is passed. */
export function readText(path: string, limitMegabytes = 64): string {
  return onFile("read", path, () => {
    const descriptor = path === "-" ? 0 : openSync(path, "r");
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

/** Makes a folder and those above it. Node's own way spins for ever where the system says ENOENT. */
export function makeFolder(path: string): void {
  const above = dirname(path);
  if (above !== path && !existsSync(above)) makeFolder(above);
  try {
    mkdirSync(path);
  } catch (error) {
    if (!statSync(path, { throwIfNoEntry: false })?.isDirectory()) throw error;
  }
}

/** Writes a file, making its folder. An older file is replaced whole or not at all. */
export function writeText(path: string, text: string, mode?: number): void {
  onFile("write", path, () => {
    makeFolder(dirname(path));
    const old = statSync(path, { throwIfNoEntry: false });
    // Devices and pipes must be written to, not replaced.
    if (old && !old.isFile()) return writeFileSync(path, text);
    const target = old ? realpathSync(path) : path;
    const draft = `${target}.${process.pid}.tmp`;
    try {
      writeFileSync(draft, text, { mode: mode ?? old?.mode });
      renameSync(draft, target);
    } finally {
      rmSync(draft, { force: true });
    }
  });
}
