import {
  existsSync,
  mkdirSync,
  realpathSync,
  renameSync,
  rmSync,
  type Stats,
  statSync,
  writeFileSync,
} from "node:fs";
import { dirname } from "node:path";
import { InputError } from "../../base/errors.js";
import { whenFree } from "../windows.js";
import { isClosedPipe, onFile, sourceName } from "./errors.js";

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
  onFile("write", path, () => {
    makeFolder(dirname(path));
    const old = statSync(path, { throwIfNoEntry: false });
    checkUnprotected(path, old);
    // Devices and pipes must be written to, not replaced.
    const target = old?.isFile() ? realpathSync(path) : path;
    const draft = old && !old.isFile() ? target : `${target}.${process.pid}.tmp`;
    try {
      // The package write-file-atomic takes a short write on a full disk for a whole one.
      writeFileSync(draft, text, { mode: mode ?? old?.mode });
      if (draft !== target) whenFree(() => renameSync(draft, target));
    } catch (error) {
      if (draft !== target) rmSync(draft, { force: true });
      if (!isClosedPipe(error)) throw error;
    }
  });
}
