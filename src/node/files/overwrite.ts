/** Guards against a slip on the command line that would destroy someone's file. */
import { accessSync, constants, existsSync, statSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { InputError } from "../../base/errors.js";
import { onFile, sourceName } from "./errors.js";
import { readText } from "./read.js";

const LARGEST_MEGABYTES = 500;

/** Throws if there is a file at `path` that is neither empty nor of the kind to be written. */
export function checkReplaceable(path: string, kind: string, fits: (old: string) => boolean): void {
  const old = onFile("write", path, () => statSync(path, { throwIfNoEntry: false }));
  if (old?.isDirectory()) {
    throw new InputError("file", `cannot write ${sourceName(path)}: it is a folder`);
  }
  if (!old?.isFile() || old.size === 0 || fits(readText(path, LARGEST_MEGABYTES))) return;
  throw new InputError("file", `will not replace ${sourceName(path)}: it is not ${kind}`);
}

/** Throws if a file could not be written at `path`, without making it or its folders. */
export function checkWritable(path: string): void {
  onFile("write", path, () => {
    const old = statSync(path, { throwIfNoEntry: false });
    if (old) accessSync(path, constants.W_OK);
    if (old && !old.isFile()) return;
    let folder = dirname(resolve(path));
    while (!existsSync(folder)) folder = dirname(folder);
    accessSync(`${folder}/.`, constants.W_OK);
  });
}
