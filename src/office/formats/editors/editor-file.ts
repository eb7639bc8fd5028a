/** Tells which editor wrote a file, and makes cases of its levels. */
import { InputError } from "../../../base/errors.js";
import { quote } from "../../../base/text.js";
import { isRecord } from "../../../base/values.js";
import { parseLeastChance } from "../../rules/chance.js";
import type { Case } from "../case.js";
import { type LevelOptions, mapOf } from "../level/layout.js";
import type { LevelFile } from "../level/level-file.js";
import { UnknownTiles } from "../level/unknown-tiles.js";
import { ldtkLevels } from "./ldtk.js";
import type { EditorLevel } from "./painter.js";
import { tiledLevel } from "./tiled.js";
import { parseTiledFile } from "./tiled-xml.js";

const MOST_OBJECTS_LISTED = 20;

export function editorLevels(file: LevelFile): EditorLevel[] {
  if (isJsonLines(file.text)) throw needsBatch();
  const data = parseTiledFile(file.text);
  const fields = isRecord(data) ? data : {};
  if (fields.type === "map" || "orientation" in fields) return [tiledLevel(data, file)];
  if (!("defs" in fields)) throw notALevel(fields);
  const levels = ldtkLevels(data, file);
  if (levels.length > 0) return levels;
  throw new InputError("no-map", "the project has no levels");
}

/** Whether two lines each hold an object, which the lines of one JSON document cannot. */
function isJsonLines(text: string): boolean {
  const lines = text.trimStart().split(/[\r\n]+/, 2);
  const isObject = (line: string): boolean => line.startsWith("{") && line.trimEnd().endsWith("}");
  return lines.length === 2 && lines.every(isObject);
}

function needsBatch(): InputError {
  const message = "cases in JSON need `getaway solve --batch`, and each must be on one line";
  return new InputError("needs-batch", message);
}

function notALevel(fields: Readonly<Record<string, unknown>>): InputError {
  if ("map" in fields) return needsBatch();
  const { type } = fields;
  const message =
    "layerInstances" in fields
      ? "one level of an LDtk project lacks the names of its values; give the .ldtk file, with --level"
      : type === "tileset" || type === "template" || type === "world"
        ? `this is a Tiled ${type}, not a map; give the .tmx or .tmj file`
        : "this is neither a Tiled map nor an LDtk project";
  return new InputError("bad-level", message);
}

export function caseOf(level: EditorLevel, options: LevelOptions): Case {
  const { layout, unknown, outside, notes } = level.paint(options.game);
  if (unknown.tiles.size > 0) {
    const names = [...unknown.tiles];
    const tiles = names.length === 1 ? "the tile" : "the tiles";
    throw new UnknownTiles(names, `no meaning for ${tiles} ${listed(names)}`);
  }
  if (layout.cells.length === 0) throw new InputError("no-map", "the map has no tiles");
  if (layout.marks.start.size === 0 && !options.start) {
    const stray = outside.get("start");
    if (stray !== undefined) {
      const message = `the start ${quote(stray)} lies outside the level; move it, or give --start COLUMN,ROW`;
      throw new InputError("bad-start", message);
    }
    if (!options.game.start && unknown.objects.size > 0) throw noStart([...unknown.objects]);
  }
  return { map: mapOf(layout, options), chance: parseLeastChance(options.chance ?? 0), notes };
}

function listed(names: readonly string[]): string {
  return names.map((name) => quote(name)).join(", ");
}

function noStart(objects: readonly string[]): InputError {
  const more = objects.length > MOST_OBJECTS_LISTED ? " and more" : "";
  const message =
    `the level has no start, only the objects ${listed(objects.slice(0, MOST_OBJECTS_LISTED))}${more}; ` +
    'declare one in the rules, as in tile "NAME": start, or give --start COLUMN,ROW';
  return new InputError("no-start", message);
}
