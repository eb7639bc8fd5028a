/** Opens files of levels on disk. */
import { dirname, isAbsolute, join } from "node:path";
import { readdirSync } from "node:fs";
import type { LevelFile } from "../../../levels/formats/level/level-file.js";
import { onFile } from "../../../system/files/errors.js";
import { readText } from "../../../system/files/read.js";

/** `-` is standard input, whose references start from the working folder. */
export function openLevelFile(path: string, text = readText(path)): LevelFile {
  const readFile = (other: string): string => {
    const name = isAbsolute(other) ? other : join(dirname(path), other).replace(/^-$/, "./-");
    return readText(name);
  };
  return {
    name: path,
    text,
    readFile,
    listFolder: () => onFile("read", dirname(path), () => readdirSync(dirname(path))),
  };
}
