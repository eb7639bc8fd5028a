/** The one loader: from a file of any format to its levels. */
import { fromSource, InputError } from "../../../base/errors.js";
import { printable, quote } from "../../../base/text.js";
import type { Case } from "../case.js";
import { caseOf, editorLevels, roomOf } from "../editors/editor-file.js";
import type { Thing } from "../things/thing.js";
import { readJoined } from "./joined.js";
import type { LevelOptions } from "./layout.js";
import { isEditorFile, type LevelFile } from "./level-file.js";
import { type LevelPaths, pathsOf, withPlaces } from "./places.js";
import { parseTextLayout, parseTextLevel, thingsInText } from "./text-level.js";
import type { PaintedRoom } from "./world.js";

export interface Level {
  /** Its name inside the file. Missing in a format that holds only one level. */
  readonly name?: string;
  readonly paths: LevelPaths;
  /**
   * Reads it, and the files that it refers to. An `InputError` from here is about this level alone.
   * `see` is given its things, even if some have no meaning.
   */
  readonly read: (see?: (things: readonly Thing[]) => void) => Case;
  readonly things: () => readonly Thing[];
  /** Its cells, or those of its first room, before anything is checked. */
  readonly room: () => PaintedRoom;
}

/**
 * The levels of a file, of which there is at least one. With `options.level`, a format that names
 * its levels gives only that one, even of a world. An `InputError` from here is about the whole file.
 */
export function levelsIn(file: LevelFile, options: LevelOptions): Level[] {
  const parts =
    file.rooms?.flatMap((it) => roomsIn(it, file.name, options)) ?? partsIn(file, options);
  if (parts.length === 0) throw new InputError("no-map", "the world has no maps");
  if (options.level !== undefined) return named(parts, options.level);
  if (!options.game.isJoined || parts[0].name === undefined) return parts;
  const sources = parts.map((it) => ({ ...it, name: it.name ?? "" }));
  return [
    {
      paths: parts.flatMap((it) => it.paths),
      read: (see) => readJoined(sources, options, see),
      things: () => parts.flatMap((it) => it.things()),
      room: parts[0].room,
    },
  ];
}

/** A room of a folder goes by its path from there, without the ending. */
function roomsIn(file: LevelFile, folder: string, options: LevelOptions): Level[] {
  const path = file.name.startsWith(folder) ? file.name.slice(folder.length) : file.name;
  const name = path.replaceAll("\\", "/").replace(/^\/|\.\w+$/g, "");
  return fromSource(printable(name), () => partsIn(file, options)).map((it) => ({ ...it, name }));
}

function partsIn(file: LevelFile, options: LevelOptions): Level[] {
  const fileName = ["", "-"].includes(file.name) ? (options.level ?? "") : file.name;
  if (!isEditorFile(file)) {
    const paths = pathsOf(fileName);
    const things = (): Thing[] => thingsInText(file.text, options);
    const read: Level["read"] = (see) => {
      see?.(things());
      return parseTextLevel(file.text, withPlaces(options, paths));
    };
    const room = (): PaintedRoom => ({
      ...parseTextLayout(file.text, options),
      name: "",
      things: things(),
      check: () => {},
    });
    return [{ paths, read, things, room }];
  }
  return editorLevels(file).map((level): Level => {
    const { name, path, paint } = level;
    const paths = [...pathsOf(fileName, name), ...(path === undefined ? [] : pathsOf(path))];
    const read: Level["read"] = (see) => {
      const painting = paint(options.game);
      see?.(painting.things);
      return caseOf(painting, withPlaces(options, paths));
    };
    return {
      name,
      paths,
      read,
      things: () => paint(options.game).things,
      room: () => roomOf(level, options.game),
    };
  });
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
  return name === undefined ? read() : fromSource(printable(name), () => read());
}
