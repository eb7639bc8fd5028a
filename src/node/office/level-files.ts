/** Opens files of levels on disk. */
import { dirname, isAbsolute, join } from "node:path";
import { bytesToReadLevel } from "../../office/formats/footprint.js";
import type { LevelFile } from "../../office/formats/level/level-file.js";
import { sourceName } from "../files/errors.js";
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
