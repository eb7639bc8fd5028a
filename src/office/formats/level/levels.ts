/** The one loader: from a file of any format to its levels. */
import { InputError } from "../../../base/errors.js";
import { quote } from "../../../base/text.js";
import type { Case } from "../case.js";
import type { LevelOptions } from "./layout.js";
import type { LevelFile } from "./level-file.js";
import { parseTextLevel } from "./text-level.js";

export interface Level {
  /** Its name inside the file. Missing in a format that holds only one level. */
  readonly name?: string;
  /** Reads it, and the files that it refers to. An `InputError` from here is about this level alone. */
  readonly read: () => Case;
}

/**
 * The levels of a file, of which there is at least one. With `options.level`, a format that names
 * its levels gives only that one. An `InputError` from here is about the whole file.
 */
export function levelsIn(file: LevelFile, options: LevelOptions): Level[] {
  return [{ read: () => parseTextLevel(file.text, options) }];
}

/** The only level of a file, or the one that `options.level` names. */
export function readLevel(file: LevelFile, options: LevelOptions): Case {
  const levels = levelsIn(file, options);
  if (levels.length === 1) return levels[0].read();
  const names = levels.map(({ name = "" }) => quote(name)).join(", ");
  throw new InputError("which-level", `choose one of its levels with --level: ${names}`);
}
