import { fromSource } from "../../../base/errors.js";
import { parseMaze } from "../../../maze/formats/maze-file.js";
import { sourceName } from "../../../node/files/errors.js";
import { readText } from "../../../node/files/read.js";

const LIMIT_MEGABYTES = 1;

/** Reads a maze file, checks that it parses, and returns its text. */
export function readMazeFile(path: string): string {
  const text = readText(path, LIMIT_MEGABYTES);
  fromSource(sourceName(path), () => parseMaze(text));
  return text;
}
