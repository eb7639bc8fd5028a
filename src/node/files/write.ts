import {
  closeSync,
  existsSync,
  mkdirSync,
  openSync,
  realpathSync,
  renameSync,
  rmSync,
  type Stats,
  statSync,
} from "node:fs";
import { dirname } from "node:path";
import { InputError } from "../../base/errors.js";
import { writeBlocking } from "./blocking.js";
import { isClosedPipe, onFile, sourceName } from "./errors.js";

type Filler = (append: (text: string) => void) => void;

/** Makes a folder and those above it. Node's `recursive` option can loop for ever on ENOENT. */
export function makeFolder(path: string): void {
  const above = dirname(path);
  if (above !== path && !existsSync(above)) makeFolder(above);
  try {
    mkdirSync(path);
  } catch (error) {
    if (!statSync(path, { throwIfNoEntry: false })?.isDirectory()) throw error;
  }
}

/** Throws if a file has no write bit. The system alone would let root write it, and anyone replace it. */
export function checkUnprotected(path: string, old: Stats | undefined): void {
  if (!old?.isFile() || (old.mode & 0o222) !== 0) return;
  throw new InputError("file", `cannot write ${sourceName(path)}: it is write-protected`);
}

/** Writes a file, making its folder. An older file is replaced whole or not at all. */
export function writeText(path: string, text: string, mode?: number): void {
  writeWhole(path, (append) => append(text), mode);
}

/** As `writeText`, for a text that `fill` gives in pieces. */
export function writeWhole(path: string, fill: Filler, mode?: number): void {
  onFile("write", path, () => {
    makeFolder(dirname(path));
    const old = statSync(path, { throwIfNoEntry: false });
    checkUnprotected(path, old);
    // Devices and pipes must be written to, not replaced.
    if (old && !old.isFile()) return fillFile(path, fill);
    const target = old ? realpathSync(path) : path;
    const draft = `${target}.${process.pid}.tmp`;
    try {
      fillFile(draft, fill, mode ?? old?.mode);
      renameSync(draft, target);
    } finally {
      rmSync(draft, { force: true });
    }
  });
}

function fillFile(path: string, fill: Filler, mode?: number): void {
  const descriptor = openSync(path, "w", mode);
  try {
    fill((text) => writeBlocking(descriptor, text));
  } catch (error) {
    if (!isClosedPipe(error)) throw error;
  } finally {
    closeSync(descriptor);
  }
}
