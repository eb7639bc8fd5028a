import { parseMaze } from "../../../maze/formats/maze-file.js";
import { readParsed } from "../../../system/files/read.js";

const LIMIT_MEGABYTES = 1;

/** Reads a maze file, checks that it parses, and returns its text. */
export function readMazeFile(path: string): string {
  return readParsed(path, (text) => parseMaze(text) && text, LIMIT_MEGABYTES);
}
