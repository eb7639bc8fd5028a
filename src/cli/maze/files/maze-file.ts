import { parseMaze } from "../../../maze/formats/maze-file.js";
import { reading } from "../../../node/files/errors.js";
import { readText } from "../../../node/files/read.js";

const LIMIT_MEGABYTES = 1;

/** Reads a maze file, checks that it parses, and returns its text. */
export function readMazeFile(path: string): string {
  const text = readText(path, LIMIT_MEGABYTES);
  reading(path, () => parseMaze(text));
  return text;
}
