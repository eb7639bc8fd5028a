/** Finds the files of levels in a folder and those below it. */
import { realpathSync, type Stats, statSync } from "node:fs";
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from "node:path";
import { InputError, orElse } from "../../../base/errors.js";
import {
  editorOfJson,
  isLevelFile,
  isListOfMaps,
  isRuleMap,
  isToolFolder,
} from "../../../levels/formats/editors/recognize.js";
import type { LevelFile } from "../../../levels/formats/level/level-file.js";
import { declaredSymbols } from "../../../levels/formats/things/meaning.js";
import { fitsPathEnd } from "../../../levels/formats/things/patterns.js";
import type { Game } from "../../../levels/rules/game.js";
import { onFile, sourceName } from "../../../system/files/errors.js";
import { listFolder, readText } from "../../../system/files/read.js";
import { openLevelFile } from "./level-files.js";

/** A game, and the path of its rules file unless it is the puzzle. */
export interface RulesFile {
  readonly path?: string;
  readonly game: Game;
}

export interface Search {
  /** The rules for the levels in a folder. */
  readonly rulesIn: (folder: string) => RulesFile;
  /** Whether a `.txt` is a level only in a game that has a tile of one character. */
  readonly doubtsText?: boolean;
}

/**
 * A file itself, or the levels in a folder and those below it. Where rooms are joined, the maps of a Tiled
 * world are no levels of their own. With no world or LDtk project, the folder itself is the level.
 */
export function levelPathsIn(path: string, search: Search): string[] {
  const files = filesIn(path, search);
  if (files[0] === path) return files;
  const joined = new Map<RulesFile, string[]>();
  const single = files.filter((file) => {
    const rules = search.rulesIn(dirname(file));
    if (rules.game.isJoined) joined.set(rules, [...(joined.get(rules) ?? []), file]);
    return !rules.game.isJoined && !isWorld(file);
  });
  const worlds = [...joined.values()].flatMap((rooms) => {
    const whole = rooms.filter(
      (it) =>
        isWorld(it) ||
        /\.ldtk$/i.test(it) ||
        (/\.json$/i.test(it) && orElse(undefined, () => editorOfJson(readText(it))) === "LDtk"),
    );
    return whole.length > 0 ? whole : commonFolder(rooms);
  });
  return [...single, ...worlds];
}

function isWorld(path: string): boolean {
  return /\.world$/i.test(path);
}

function commonFolder(paths: readonly string[]): string {
  let folder = dirname(paths[0]);
  while (paths.some((it) => relative(folder, it).startsWith(`..${sep}`)))
    folder = join(folder, "..");
  return folder;
}

/** A file of levels or, in a game whose rooms are joined, a folder of rooms. */
export function openLevel(path: string, rules: RulesFile): LevelFile {
  if (!rules.game.isJoined || path === "-" || !statsOf(path)?.isDirectory())
    return openLevelFile(path);
  const search = { rulesIn: () => rules, doubtsText: true };
  const [only = path, ...more] = levelPathsIn(path, search);
  if (more.length === 0 && statsOf(only)?.isFile()) return openLevelFile(only);
  if (more.length > 0)
    throw new InputError("which-level", `${sourceName(path)} holds several worlds; name one`);
  return {
    name: join(path, "."),
    text: "",
    rooms: filesIn(path, search).map((it) => openLevelFile(it)),
  };
}

/** Sorted by name. */
function filesIn(path: string, search: Search): string[] {
  if (path === "-" || !statsOf(path)?.isDirectory()) return [path];
  const seen = new Set<string>();
  const walk = (folder: string): string[] => {
    // A link may lead to a folder a second time.
    const real = onFile("read", folder, () => realpathSync(folder));
    if (seen.has(real)) return [];
    seen.add(real);
    const rules = search.rulesIn(folder);
    const takesText = !search.doubtsText || declaredSymbols(rules.game).size > 0;
    return listFolder(folder)
      .filter((name) => !name.startsWith("."))
      .map((name) => join(folder, name))
      .filter((each) => !isSkipped(each, rules, path))
      .flatMap((each) => {
        const stats = statsOf(each);
        if (stats?.isDirectory())
          return isToolFolder(basename(each), () => isInProject(each)) ? [] : walk(each);
        // Reading a pipe or a device could block for ever.
        if (stats && !stats.isFile()) return [];
        return (takesText || !/\.txt$/i.test(each)) && (isWorld(each) || holdsLevels(each))
          ? [each]
          : [];
      });
  };
  return walk(path);
}

/** Undefined for a path that cannot be looked at. It counts as a file, so that reading it names the cause. */
export function statsOf(path: string): Stats | undefined {
  try {
    return statSync(path);
  } catch {
    return undefined;
  }
}

/** A pattern sees the path from the rules file's folder, or else from the folder that was given. */
function isSkipped(path: string, rules: RulesFile, given: string): boolean {
  const fromRules = relative(dirname(rules.path ?? "."), path);
  const isBelow = !isAbsolute(fromRules) && !fromRules.startsWith(`..${sep}`);
  const names = (isBelow ? fromRules : relative(resolve(given, ".."), path)).split(sep);
  return rules.game.skipped.some((pattern) => fitsPathEnd(pattern, names));
}

function isInProject(folder: string): boolean {
  const project = resolve(folder, "..");
  const isFile = (ending: string): boolean => statsOf(project + ending)?.isFile() ?? false;
  const isProject = (): boolean => editorOfJson(openLevelFile(`${project}.json`).text) === "LDtk";
  return isFile(".ldtk") || (isFile(".json") && orElse(false, isProject));
}

function holdsLevels(path: string): boolean {
  let read: string | undefined;
  const text = (): string => (read ??= openLevelFile(path).text);
  const isAutomapping = (): boolean =>
    /\.txt$/i.test(path) ? isListOfMaps(path, text()) : !/\.ldtk$/i.test(path) && isRuleMap(text());
  // A file that cannot be read may be a level, so it is reported and not skipped.
  return orElse(true, () => isLevelFile(path, text) && !isAutomapping());
}
