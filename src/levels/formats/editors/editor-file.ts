/** Tells which editor wrote a file, and makes cases of its levels. */
import { InputError } from "../../../base/errors.js";
import { quote } from "../../../base/text.js";
import { isRecord } from "../../../base/values.js";
import { parseLeastChance } from "../../rules/chance.js";
import type { Game } from "../../rules/game.js";
import type { Case } from "../case.js";
import { type LevelOptions, mapOf } from "../level/layout.js";
import type { LevelFile } from "../level/level-file.js";
import type { PaintedRoom } from "../level/world.js";
import { notesOnLinks } from "../level/wiring.js";
import { checkNoBlanks } from "../things/blanks.js";
import { ldtkLevels } from "./ldtk.js";
import type { EditorLevel, Painting } from "./painter.js";
import { worldLevels } from "./tiled-world.js";
import { tiledLevel } from "./tiled.js";
import { parseTiledFile } from "./tiled-xml.js";

export function editorLevels(file: LevelFile): EditorLevel[] {
  if (isJsonLines(file.text)) throw needsBatch();
  const data = parseTiledFile(file.text);
  const fields = isRecord(data) ? data : {};
  if (fields.type === "map" || "orientation" in fields) return [tiledLevel(data, file)];
  if (fields.type === "world" || /\.world$/i.test(file.name)) return worldLevels(data, file);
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
      : type === "tileset" || type === "template"
        ? `this is a Tiled ${type}, not a map; give the .tmx or .tmj file`
        : "this is neither a Tiled map nor an LDtk project";
  return new InputError("bad-level", message);
}

export function caseOf(painting: Painting, options: LevelOptions): Case {
  const { layout, outside, notes } = painting;
  checkPainting(painting, options.game);
  const stray = outside.get("start");
  if (stray !== undefined && layout.marks.start.size === 0 && !options.start) {
    const message = `the start ${quote(stray)} lies outside the level; move it, or give --start COLUMN,ROW`;
    throw new InputError("bad-start", message);
  }
  // The edges do not become exits because the only goal has slipped off the map.
  const game = outside.has("goal") ? { ...options.game, declaresGoal: true } : options.game;
  const chance = parseLeastChance(options.chance ?? 0);
  const map = mapOf(layout, { ...options, game });
  return { map, chance, notes: notes.concat(notesOnLinks(map, layout.placed)) };
}

export function checkPainting({ things, layout }: Painting, game: Game): void {
  checkNoBlanks(things, game);
  if (layout.cells.length === 0) throw new InputError("no-map", "the map has no tiles");
}

/** An editor's level as a room of a world. */
export function roomOf({ name = "", place, paint }: EditorLevel, game: Game): PaintedRoom {
  const painting = paint(game);
  const { layout, grid, origin = { x: 0, y: 0 }, things, notes } = painting;
  const corner = place && {
    ...place,
    x: Math.round(place.x / grid.x) + origin.x,
    y: Math.round(place.y / grid.y) + origin.y,
  };
  return {
    name,
    layout,
    place: corner,
    grid,
    things,
    notes,
    check: () => checkPainting(painting, game),
  };
}
