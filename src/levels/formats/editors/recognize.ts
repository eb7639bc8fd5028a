/** Tells the levels in a folder from the other files that games and their editors keep there. */
import { orElse } from "../../../base/errors.js";
import { splitLines } from "../../../base/text.js";
import { isRecord } from "../../../base/values.js";
import { shaped } from "./document.js";
import { flattened } from "./tiled.js";
import { TiledMap } from "./tiled-model.js";
import { parseTiledFile } from "./tiled-xml.js";

/** Whether a file holds levels. `text` is called only where the name does not tell. */
export function isLevelFile(name: string, text: () => string): boolean {
  if (/\.(txt|tmx|tmj|ldtk)$/i.test(name)) return true;
  if (/\.xml$/i.test(name)) return /<map\s[^<>]*\b(orientation|tilewidth)\s*=/.test(text());
  return /\.json$/i.test(name) && editorOfJson(text()) !== undefined;
}

export function editorOfJson(json: string): "Tiled" | "LDtk" | undefined {
  const signs = /"type"\s*:\s*"map"|"(tilesets|nextobjectid|tiledversion|jsonVersion|defs)"\s*:/;
  if (!signs.test(json)) return undefined;
  try {
    return editorOf(JSON.parse(json));
  } catch {
    // A map that is damaged, as by a merge, must be reported and not skipped.
    return /"(jsonVersion|defs)"/.test(json) ? "LDtk" : "Tiled";
  }
}

function editorOf(data: unknown): "Tiled" | "LDtk" | undefined {
  if (!isRecord(data)) return undefined;
  if (data.type === "map" || ("layers" in data && "tilewidth" in data)) return "Tiled";
  return isRecord(data.defs) && "layers" in data.defs ? "LDtk" : undefined;
}

/** What LDtk writes into the folder that has its project's name. */
const LDTK_FOLDERS = ["backups", "tiled", "simplified"];
/** One backup, wherever the project keeps them: its id, the date and the time. */
const LDTK_BACKUP = /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}_\d{4}-\d\d-\d\d_\d\d-\d\d-\d\d/;

/** Whether a folder is a tool's own. `isInProject` tells whether the one above has the name of an LDtk project. */
export function isToolFolder(name: string, isInProject: () => boolean): boolean {
  if (name === "node_modules" || LDTK_BACKUP.test(name)) return true;
  return LDTK_FOLDERS.includes(name) && isInProject();
}

/** Whether a text is a `rules.txt` of Tiled's automapping, or another list of maps. */
export function isListOfMaps(name: string, text: string): boolean {
  const isPath = (line: string): boolean => /\w\.(tmx|tmj|json|xml|txt)$/i.test(line);
  const isOther = (line: string): boolean => /^(#|\/\/|\[.*\]$|$)/.test(line);
  const isNamed = /(^|[\\/])rules\.txt$/i.test(name);
  if (!isNamed && !/\w\.(tmx|tmj|json|xml|txt)\s*$/im.test(text)) return false;
  const lines = splitLines(text).map((line) => line.trim());
  // In a list of another name, a comment needs a word, since it could be a row of walls.
  return lines.every((it) => isPath(it) || (isOther(it) && (isNamed || /^$|\w\w/.test(it))));
}

/** Whether a map holds automapping rules: it has an input layer, and an output layer or no other. */
export function isRuleMap(text: string): boolean {
  if (!/["']input[^"'_]*_/i.test(text)) return false;
  const layers = orElse([], () => shaped(TiledMap, parseTiledFile(text), "a Tiled map").layers);
  const names = flattened(layers).flatMap((it) => (it.layers.length === 0 ? it.name : []));
  const isInput = (name: string): boolean => /^input[^_]*_/i.test(name);
  const isOwn = (name: string): boolean =>
    isInput(name) || /^(regions|rule_options|\/\/)/i.test(name);
  return (
    names.some(isInput) && (names.some((it) => /^output[^_]*_/i.test(it)) || names.every(isOwn))
  );
}
