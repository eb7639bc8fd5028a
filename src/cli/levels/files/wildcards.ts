/** Paths as they arrive from a shell that expands no patterns, such as those of Windows, or from no shell. */
import { existsSync, lstatSync } from "node:fs";
import { basename, dirname, join, sep } from "node:path";
import { orElse } from "../../../base/errors.js";
import { listFolder } from "../../../system/files/read.js";

/** Each pattern gives way to the paths that fit it. One that fits none stays, as in a Unix shell. */
export function expandPaths(given: readonly string[]): string[] {
  return given.flatMap((typed) => {
    // Windows reads the end of "my levels\" as a quote, which no name there can hold.
    const path = sep === "\\" ? typed.replace(/"$/, "") : typed;
    const found = hasWildcard(path) && !existsSync(path) ? fitting(path) : [];
    return found.length > 0 ? found : path;
  });
}

/** The `?` in a prefix of Windows, as in `\\?\C:`, is none. */
function hasWildcard(path: string): boolean {
  return /[*?]/.test(path.replace(/^\\\\\?/, ""));
}

function fitting(pattern: string): string[] {
  if (!hasWildcard(pattern)) return [pattern];
  const [folders, last] = [fitting(dirname(pattern)), basename(pattern)];
  if (last === "**") return folders.flatMap(withFoldersBelow);
  const source = last.replace(/[$()+.[\\\]^{|}]/g, "\\$&").replaceAll("?", ".");
  const shape = new RegExp(`^${source.replace(/\*+/g, ".*")}$`, sep === "\\" ? "isu" : "su");
  return folders.flatMap((folder) => pathsIn(folder).filter((it) => shape.test(basename(it))));
}

/** Links are not followed, as they may lead in a circle. */
function withFoldersBelow(folder: string): string[] {
  const isOwnFolder = (path: string): boolean =>
    basename(path) !== "node_modules" &&
    lstatSync(path, { throwIfNoEntry: false })?.isDirectory() === true;
  return [folder, ...pathsIn(folder).filter(isOwnFolder).flatMap(withFoldersBelow)];
}

function pathsIn(folder: string): string[] {
  const names = orElse([], () => listFolder(folder));
  return names.filter((name) => !name.startsWith(".")).map((name) => join(folder, name));
}
