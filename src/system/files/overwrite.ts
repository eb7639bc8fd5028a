/** Guards against a slip on the command line that would destroy someone's file. */
import { accessSync, constants, existsSync, readdirSync, statSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { InputError } from "../../base/errors.js";
import { onFile, sourceName } from "./errors.js";
import { readText } from "./read.js";
import { checkUnprotected } from "./write.js";

const LARGEST_MEGABYTES = 500;

/** As `checkWritable`, and throws if a file at `path` is neither empty nor of the kind to be written. */
export function checkReplaceable(
  path: string,
  kind: string,
  fits: (old: string) => boolean,
  read = (file: string): string => readText(file, LARGEST_MEGABYTES),
): void {
  checkWritable(path);
  const old = statSync(path, { throwIfNoEntry: false });
  if (!old?.isFile() || old.size === 0 || fits(read(path))) return;
  throw new InputError("file", `will not replace ${sourceName(path)}: it is not ${kind}`);
}

/** Throws if a file could not be written at `path`, without making it or its folders. */
export function checkWritable(path: string): void {
  onFile("write", path, () => {
    const old = statSync(path, { throwIfNoEntry: false });
    if (old?.isDirectory()) {
      throw new InputError("file", `cannot write ${sourceName(path)}: it is a folder`);
    }
    checkUnprotected(path, old);
    if (old) accessSync(path, constants.W_OK);
    if (!old || old.isFile()) checkOpenFolder(dirname(path));
  });
}

/** Throws if a file could not be added to a folder, or one there that `isOurs` could not be replaced. */
export function checkWritableIn(folder: string, isOurs: (name: string) => boolean): void {
  const names = existsSync(folder) ? onFile("write", folder, () => readdirSync(folder)) : [];
  for (const name of names.filter(isOurs)) checkWritable(join(folder, name));
  onFile("write", folder, () => checkOpenFolder(folder));
}

/** The folder itself or, if it has yet to be made, the nearest above it. */
function checkOpenFolder(path: string): void {
  let folder = resolve(path);
  // On Windows even the root may be missing.
  while (!existsSync(folder) && dirname(folder) !== folder) folder = dirname(folder);
  accessSync(`${folder}/.`, constants.W_OK);
}
