import { parseMaze } from "../../../maze/formats/maze-file.js";
import { reading } from "../../../system/files/errors.js";
import { readText } from "../../../system/files/read.js";

const LIMIT_MEGABYTES = 1;

/** Reads a maze file, checks that it parses, and returns its text. */
export function readMazeFile(path: string): string {
  const text = readText(path, LIMIT_MEGABYTES);
  reading(path, () => parseMaze(text));
  return text;
}
