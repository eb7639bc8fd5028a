/** The levels that `getaway check` is given, each with a name. */
import { normalize, sep } from "node:path";
import { attempt, InputError } from "../../../base/errors.js";
import type { Case } from "../../../levels/formats/case.js";
import type { LevelOptions } from "../../../levels/formats/level/layout.js";
import { levelsIn } from "../../../levels/formats/level/levels.js";
import type { IdleLines } from "../../../levels/formats/things/idle-lines.js";
import type { Thing } from "../../../levels/formats/things/thing.js";
import { sourceName } from "../../../system/files/errors.js";
import { restartClock } from "../../../system/limits.js";
import { foldedPath } from "../../../system/windows.js";
import { referredPath } from "../files/level-files.js";
import { levelPathsIn, openLevel, type RulesFile, type Search } from "../files/level-folders.js";

export interface NamedLevel {
  /** The path of its file, and `#NAME` if it has a name in that file. */
  readonly name: string;
  readonly path: string;
  readonly inFile?: string;
  /** The rooms of its folder, or the files that its own has referred to so far. */
  readonly parts: readonly string[];
  /** An error if the level, or its whole file, is faulty. */
  readonly read: () => Case | InputError;
}

/** Each file once, in the order given. `skipped` are files that are known to be no levels. */
export function filesToCheck(
  paths: readonly string[],
  skipped: readonly string[],
  search: Search,
): string[] {
  const seen = new Set(skipped.map(foldedPath));
  const files = paths.flatMap((path) => {
    const found = levelPathsIn(path, search);
    if (found.length > 0) return found;
    const kinds = search.doubtsText
      ? "maps from Tiled or LDtk; to check .txt files, name their folder"
      : ".txt files, or maps from Tiled or LDtk";
    throw new InputError("no-levels", `${sourceName(path)} holds no levels (${kinds})`);
  });
  const fresh = files.filter((file) => !seen.has(foldedPath(file)) && seen.add(foldedPath(file)));
  if (fresh.length > 0) return fresh;
  throw new InputError("no-levels", "there is no level to check");
}

export function levelName(path: string, inFile?: string): string {
  return normalize(path).split(sep).join("/") + (inFile === undefined ? "" : `#${inFile}`);
}

/** The game of a file, and what takes note of the lines that its levels use. */
type GameOf = (path: string) => RulesFile & { readonly idleLines: IdleLines };

/** Opens each file only when its turn comes. A faulty file counts as one level. Each has its own time. */
export function* levelsOf(
  files: readonly string[],
  options: Omit<LevelOptions, "game">,
  gameOf: GameOf,
): Generator<NamedLevel> {
  for (const path of files) {
    const { idleLines, ...rules } = gameOf(path);
    restartClock();
    for (const level of levelsOfFile(path, { ...options, game: rules.game }, rules, idleLines)) {
      yield level;
      restartClock();
    }
  }
}

function levelsOfFile(
  path: string,
  options: LevelOptions,
  rules: RulesFile,
  idleLines: IdleLines,
): NamedLevel[] {
  const see = (things: readonly Thing[]): void => things.forEach((it) => idleLines.seeThing(it));
  const parts: string[] = [];
  const levels = attempt(() => {
    const file = openLevel(path, rules);
    for (const room of file.rooms ?? []) parts.push(room.name);
    const readFile = (other: string): string => {
      parts.push(referredPath(path, other));
      return file.readFile?.(other) ?? "";
    };
    return levelsIn({ ...file, readFile }, options);
  });
  if (levels instanceof InputError)
    return [{ name: levelName(path), path, parts, read: () => levels }];
  return levels.map(({ name: inFile, paths, read }) => {
    idleLines.seeLevel(paths);
    const name = levelName(path, inFile);
    return { name, path, inFile, parts, read: () => attempt(() => read(see)) };
  });
}
