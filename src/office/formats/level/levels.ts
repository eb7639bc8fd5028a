/** The one loader: from a file of any format to its levels. */
import { fromSource, InputError } from "../../../base/errors.js";
import { printable, quote } from "../../../base/text.js";
import type { Case } from "../case.js";
import { caseOf, editorLevels } from "../editors/editor-file.js";
import type { LevelOptions } from "./layout.js";
import { isEditorFile, type LevelFile } from "./level-file.js";
import { parseTextLevel, unknownSymbols } from "./text-level.js";

/** The names in a level to which a game gives no meaning. Only the tiles need one. */
export interface UnknownNames {
  readonly tiles: readonly string[];
  readonly objects: readonly string[];
}

export interface Level {
  /** Its name inside the file. Missing in a format that holds only one level. */
  readonly name?: string;
  /** Reads it, and the files that it refers to. An `InputError` from here is about this level alone. */
  readonly read: () => Case;
  readonly unknownNames: () => UnknownNames;
}

/**
 * The levels of a file, of which there is at least one. With `options.level`, a format that names
 * its levels gives only that one. An `InputError` from here is about the whole file.
 */
export function levelsIn(file: LevelFile, options: LevelOptions): Level[] {
  if (!isEditorFile(file)) {
    const unknownNames = (): UnknownNames => ({
      tiles: unknownSymbols(file.text, options),
      objects: [],
    });
    return [{ read: () => parseTextLevel(file.text, options), unknownNames }];
  }
  const levels = editorLevels(file).map((level): Level => {
    const unknownNames = (): UnknownNames => {
      const { tiles, objects } = level.paint(options.game).unknown;
      return { tiles: [...tiles], objects: [...objects] };
    };
    return { name: level.name, read: () => caseOf(level, options), unknownNames };
  });
  return options.level === undefined ? levels : named(levels, options.level);
}

/** The world before a level's name may be left out. */
function named(levels: Level[], wanted: string): Level[] {
  const found = levels.filter(
    ({ name = wanted }) => name === wanted || name.endsWith(`/${wanted}`),
  );
  if (found.length > 0) return found;
  throw new InputError("no-level", `no level is named ${quote(wanted)}; it has ${namesOf(levels)}`);
}

function namesOf(levels: readonly Level[]): string {
  return levels.map(({ name = "" }) => quote(name)).join(", ");
}

/** The only level of a file, or the one that `options.level` names. */
export function readLevel(file: LevelFile, options: LevelOptions): Case {
  const levels = levelsIn(file, options);
  if (levels.length > 1) {
    throw new InputError(
      "which-level",
      `choose one of its levels with --level: ${namesOf(levels)}`,
    );
  }
  const [{ name, read }] = levels;
  return name === undefined ? read() : fromSource(printable(name), read);
}
