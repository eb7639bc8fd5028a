import { fromSource } from "../../../base/errors.js";
import { parseMaze } from "../../../maze/formats/maze-file.js";
import { readText, sourceName } from "../../../node/files.js";

const LIMIT_MEGABYTES = 1;

/** The text of a maze file that is known to be sound. */
export function readMazeFile(path: string): string {
  const text = readText(path, LIMIT_MEGABYTES);
  fromSource(sourceName(path), () => parseMaze(text));
  return text;
}
