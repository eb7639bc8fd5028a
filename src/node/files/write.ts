import {
  existsSync,
  mkdirSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { dirname } from "node:path";
import { onFile } from "./errors.js";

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
