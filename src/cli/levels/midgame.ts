/** `--after` and `--forbid`. */
import { fromSource } from "../../base/errors.js";
import { splitLines } from "../../base/text.js";
import { reading } from "../../system/files/errors.js";
import { readText } from "../../system/files/read.js";
import { isFiller, plainSpaces } from "../../levels/formats/symbols.js";
import { forbidding, playOn } from "../../levels/midgame.js";
import type { Puzzle } from "../../levels/rules/puzzle.js";
import { checkOneStandardInput, readPuzzle, type SharedOptions } from "./input.js";

export interface MidgameFlags extends SharedOptions {
  /** A file of action names. */
  readonly after?: string;
  readonly forbid?: readonly string[];
}

/** One name a line. The first line of an answer may stay, so the head of an answer will do. */
export function readActionNames(path: string | undefined): string[] {
  if (path === undefined) return [];
  const text = readText(path);
  return splitLines(text)
    .filter((line) => !isFiller(line))
    .map((line) => plainSpaces(line).trim())
    .filter((name, index) => index > 0 || !/^Required Effort: *\d+$/.test(name));
}

/** What is left of a case after `--after`, with the actions that `--forbid` leaves. */
export function readMidgame(path: string, flags: MidgameFlags): Puzzle {
  const { after, forbid = [] } = flags;
  checkOneStandardInput(path, flags.rules, after);
  const puzzle = readPuzzle(path, flags);
  const names = readActionNames(after);
  const rest = after === undefined ? puzzle : reading(after, () => playOn(puzzle, names));
  return fromSource("--forbid", () => forbidding(rest, forbid));
}
