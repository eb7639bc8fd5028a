/** Opens files of levels on disk. */
import { dirname, isAbsolute, join } from "node:path";
import type { LevelFile } from "../../../levels/formats/level/level-file.js";
import { listFolder, readText } from "../../../system/files/read.js";

/** `-` is standard input, whose references start from the working folder. */
export function openLevelFile(path: string, text = readText(path)): LevelFile {
  return {
    name: path,
    text,
    readFile: (other) => readText(referredPath(path, other)),
    listFolder: () => listFolder(dirname(path)),
  };
}

/** The file that a level means by a path. */
export function referredPath(level: string, path: string): string {
  return isAbsolute(path) ? path : join(dirname(level), path).replace(/^-$/, "./-");
}
