/** The levels that `getaway check` is given, each with a name. */
import { normalize, resolve, sep } from "node:path";
import { InputError, OverBudget } from "../../base/errors.js";
import type { Case } from "../../office/formats/case.js";
import type { LevelOptions } from "../../office/formats/level/layout.js";
import { levelsIn } from "../../office/formats/level/levels.js";
import { sourceName } from "../files/errors.js";
import { readable } from "../files/names.js";
import { inTime, LONG_TEXT, restartClock } from "../limits.js";
import { levelPathsIn, openLevelFile } from "./level-files.js";

export interface NamedLevel {
  /** The path of its file, and `#NAME` if it has a name in that file. */
  readonly name: string;
  readonly path: string;
  readonly inFile?: string;
  /** Throws an `InputError` if the level, or its whole file, is faulty; or else `OverBudget`. */
  readonly read: () => Case;
}

/** Each file once, in the order given. `skipped` are files that are known to be no levels. */
export function filesToCheck(paths: readonly string[], skipped: readonly string[]): string[] {
  const seen = new Set(skipped.map((path) => resolve(path)));
  const files = paths.flatMap((path) => {
    const found = levelPathsIn(path);
    if (found.length > 0) return found;
    const kinds = ".txt, .tmx, .tmj, .ldtk, or Tiled's .json";
    throw new InputError("no-levels", `${sourceName(path)} holds no levels (${kinds})`);
  });
  const fresh = files.filter((file) => !seen.has(resolve(file)) && seen.add(resolve(file)));
  if (fresh.length > 0) return fresh;
  throw new InputError("no-levels", "there is no level to check");
}

export function levelName(path: string, inFile?: string): string {
  return (
    normalize(readable(path)).split(sep).join("/") + (inFile === undefined ? "" : `#${inFile}`)
  );
}

/** Opens each file only when its turn comes. A faulty file counts as one level. Each has its own time. */
export function* levelsOf(files: readonly string[], options: LevelOptions): Generator<NamedLevel> {
  for (const path of files) {
    for (const level of levelsOfFile(path, options)) {
      yield level;
      restartClock();
    }
  }
}

function levelsOfFile(path: string, options: LevelOptions): NamedLevel[] {
  try {
    const file = openLevelFile(path);
    const reading = <T>(read: () => T): T =>
      inTime("reading the level", read, file.text.length > LONG_TEXT);
    return reading(() => levelsIn(file, options)).map(({ name: inFile, read }) => ({
      name: levelName(path, inFile),
      path,
      inFile,
      read: () => reading(read),
    }));
  } catch (error) {
    if (!(error instanceof InputError || error instanceof OverBudget)) throw error;
    const read = (): never => {
      throw error;
    };
    return [{ name: levelName(path), path, read }];
  }
}
