/** Finds and opens files of levels on disk. */
import { realpathSync, statSync } from "node:fs";
import { dirname, isAbsolute, join } from "node:path";
import { InputError, OverBudget } from "../../base/errors.js";
import { bytesToReadLevel } from "../../office/formats/footprint.js";
import { isLevelFile, type LevelFile } from "../../office/formats/level/level-file.js";
import { onFile, sourceName } from "../files/errors.js";
import { namesIn, onDisk } from "../files/names.js";
import { readText } from "../files/read.js";
import { checkFits } from "../limits.js";

/** `-` is standard input, whose references start from the working folder. */
export function openLevelFile(path: string, text = readText(path)): LevelFile {
  const readFile = (other: string): string => {
    const name = isAbsolute(other) ? other : join(dirname(path), other).replace(/^-$/, "./-");
    return checkReadable({ name, text: readText(name) }).text;
  };
  return checkReadable({ name: path, text, readFile });
}

/** Throws `OverBudget` if a file's levels cannot be read within the memory limit. */
export function checkReadable(file: LevelFile): LevelFile {
  checkFits(`reading ${sourceName(file.name)}`, bytesToReadLevel(file));
  return file;
}

/** A file itself, or the files of levels in a folder and those below it, sorted by name. */
export function levelPathsIn(path: string): string[] {
  return path !== "-" && isFolder(path) ? walk(path, new Set()) : [path];
}

/** A path that cannot be looked at counts as a file, so that reading it names the cause. */
function isFolder(path: string): boolean {
  try {
    return statSync(onDisk(path)).isDirectory();
  } catch {
    return false;
  }
}

/** Skips hidden files and folders, and a folder that a link leads to a second time. */
function walk(folder: string, seen: Set<string>): string[] {
  const real = onFile("read", folder, () => realpathSync.native(onDisk(folder), "latin1"));
  if (seen.has(real)) return [];
  seen.add(real);
  return onFile("read", folder, () => namesIn(folder))
    .filter((name) => !name.startsWith("."))
    .sort()
    .map((name) => join(folder, name))
    .flatMap((path) => (isFolder(path) ? walk(path, seen) : holdsLevels(path) ? [path] : []));
}

function holdsLevels(path: string): boolean {
  try {
    return isLevelFile(path, () => openLevelFile(path).text);
  } catch (error) {
    // A file that cannot be read may be a level, so it is reported and not skipped.
    if (error instanceof InputError || error instanceof OverBudget) return true;
    throw error;
  }
}
