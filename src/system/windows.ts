/** Where Windows differs. On any other system each of these does the plain thing. */
import { realpathSync } from "node:fs";
import { createRequire } from "node:module";
import { resolve, sep } from "node:path";
import type * as Tty from "node:tty";
import { pause } from "./files/blocking.js";
import { systemCode } from "./files/errors.js";

const IS_WINDOWS = sep === "\\";

const consoles = new Map<number, Tty.WriteStream | undefined>();

/**
 * The stream to write through, if a descriptor is a console of Windows. Bytes that are written to it
 * directly are read in its old code page, and their escape codes may be shown as text.
 */
export function consoleOn(descriptor: number): Tty.WriteStream | undefined {
  if (IS_WINDOWS && !consoles.has(descriptor)) {
    // `process.stdout` will not do, since on a thread it is no console.
    const tty = createRequire(process.execPath)("node:tty") as typeof Tty;
    consoles.set(descriptor, tty.isatty(descriptor) ? new tty.WriteStream(descriptor) : undefined);
  }
  return consoles.get(descriptor);
}

/** Tries again for up to a second while a file is held by an editor, a virus scanner or an indexer. */
export function whenFree<T>(work: () => T): T {
  for (let tries = IS_WINDOWS ? 20 : 0; ; tries--) {
    try {
      return work();
    } catch (error) {
      if (tries === 0 || !["EBUSY", "EPERM"].includes(systemCode(error) ?? "")) throw error;
      pause(50);
    }
  }
}

/** An absolute path that is equal for every way of typing it. */
export function foldedPath(path: string): string {
  return IS_WINDOWS ? resolve(path).toLowerCase() : resolve(path);
}

/** A path with the capitals that its names have on disk, as Git and other systems know it. Links stay. */
export function spelledAsStored(path: string): string {
  if (!IS_WINDOWS) return path;
  const typed = resolve(path).split(sep);
  let stored: string[];
  try {
    stored = realpathSync.native(path).split(sep);
  } catch {
    return path;
  }
  const isSame = (a: string, b: string): boolean => a.toLowerCase() === b.toLowerCase();
  // A link, or a drive that stands for a folder, changes the start of a path and not its end.
  const shift = stored.length - typed.length;
  const respelled = (name: string, at: number): string =>
    [stored[at + shift], stored[at]].find((it = "") => isSame(it, name)) ?? name;
  return typed.map(respelled).join(sep);
}
