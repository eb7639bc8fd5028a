/** Tells what a file or a pasted text is, by its name and its look. It need not be free of faults. */
import { isGrid } from "../../levels/formats/map-rows.js";
import { isBackup } from "../formats/entry.js";
import type { TextFile } from "../library/entry.js";
import { looksLikeMaze } from "../maze/state/maze-text.js";

/** A `reference` is a file that a level refers to, such as a tileset. */
export type Kind = "backup" | "replay" | "maze" | "rules" | "level" | "reference";

const BY_ENDING: readonly (readonly [RegExp, Kind])[] = [
  [/\.(tmx|tmj|ldtk|world)$/i, "level"],
  [/\.(tsx|tsj|tx|tj|ldtkl)$/i, "reference"],
  [/\.rules$/i, "rules"],
  [/\.maze$/i, "maze"],
];

export function isPicture(name: string): boolean {
  return /\.(png|jpe?g|gif|bmp|webp|ase|aseprite)$/i.test(name);
}

/** Whether to read a file as text. A game's folder holds much else. */
export function isOfUse(name: string): boolean {
  if (!name.includes("/")) return !isPicture(name);
  return /\.(txt|json|xml|rules|world|ldtkl?|t[ms]?[xj])$/i.test(name);
}

/** A text that looks like nothing is taken as a level, unless a maze is `likely`. A likely level is no maze. */
export function kindOf({ name, text }: TextFile, likely?: "maze" | "level"): Kind {
  const preferMaze = likely === "maze";
  const byEnding = BY_ENDING.find(([ending]) => ending.test(name));
  if (byEnding) return byEnding[1];
  if (name.includes("/")) return "level";
  if (isBackup(text)) return "backup";
  if (/^\s*\{\s*("|$)/.test(text) || /\.json$/i.test(name)) return kindOfJson(text, preferMaze);
  if (/^\s*<(\?xml|map|tileset|template)\b/.test(text)) {
    return /<map\b/.test(text) ? "level" : "reference";
  }
  if (/^[^\S\r\n]*version\s*:/im.test(text) || (text.includes("-->") && /\d\s*stp/i.test(text))) {
    return "rules";
  }
  if (likely !== "level" && looksLikeMaze(text, name)) return "maze";
  const hasEscapee = text.includes("o") && text.includes("|");
  return preferMaze && !hasEscapee && !isGrid(text) ? "maze" : "level";
}

function kindOfJson(text: string, preferMaze: boolean): Kind {
  if (/"replies"\s*:/.test(text)) return "replay";
  if (/"(defs|layers)"\s*:/.test(text)) return "level";
  if (/"type"\s*:\s*"(tileset|template)"|"(tilecount|layerInstances)"\s*:/.test(text)) {
    return "reference";
  }
  return preferMaze || /^\s*\{\s*"version"\s*:\s*\d+\s*,/.test(text) ? "replay" : "level";
}
