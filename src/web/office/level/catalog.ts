/** The levels on offer. */
import { parseCase } from "../../../levels/formats/level/text-level.js";
import { EMPTY, SOLID } from "../../../levels/rules/cell-kinds.js";
import type { LevelMap } from "../../../levels/rules/map.js";
import type { Family } from "../../../levels/generate/generate.js";
import { movedTo, painted } from "../editing/edits.js";
import { type GameName, shippedGame } from "./games.js";
import { type Level, OFFICE, readCase } from "./level.js";

export interface Example {
  /** Such as `Three doors`. Examples of one name differ only in P. */
  readonly name: string;
  readonly level: Level;
}

const published = import.meta.glob<string>("../../../../cases/published/*.txt", {
  query: "?raw",
  import: "default",
  eager: true,
});
const drawn = import.meta.glob<string>("../../../../examples/games/*/*.txt", {
  query: "?raw",
  import: "default",
  eager: true,
});

function nameOf(path: string): string {
  const words = path.replace(/^.*\/(\d+-)?|(-\d+)?\.txt$/g, "").replaceAll("-", " ");
  return words[0].toUpperCase() + words.slice(1);
}

/** The largest first. */
const PUBLISHED: readonly Example[] = Object.entries(published)
  .map(([path, text]) => ({ name: nameOf(path), level: { ...OFFICE, ...parseCase(text) } }))
  .sort(
    (a, b) =>
      b.level.map.cells.length - a.level.map.cells.length ||
      b.name.localeCompare(a.name) ||
      a.level.chance - b.level.chance,
  );

export const FIRST_EXAMPLE = PUBLISHED[0];

export function examplesOf(name: GameName): readonly Example[] {
  if (name === "Office") return PUBLISHED;
  const rules = shippedGame(name);
  return Object.entries(drawn)
    .filter(([path]) => path.includes(`/${name.toLowerCase()}/`))
    .map(([path, text]) => ({
      name: nameOf(path),
      level: { ...rules, ...readCase(text, rules.game, {}) },
    }));
}

export const EMPTY_SIZE = { width: 20, height: 10 };

/** A floor, and no more than the game needs to end. The office has walls and a ceiling too. */
export function emptyLevel(name: GameName): Level {
  const { width, height } = EMPTY_SIZE;
  const cells = new Uint8Array(width * height).fill(SOLID, name === "Office" ? 0 : -width);
  for (let y = 1; y < height - 1; y++) cells.fill(EMPTY, y * width + 1, (y + 1) * width - 1);
  const room: LevelMap = { width, height, cells, start: { x: 2, y: height - 2 } };
  if (name === "Office") return { ...OFFICE, map: room, chance: 50 };
  const rules = shippedGame(name);
  const map = movedTo(room, rules.game);
  const far = { x: width - 3, y: height - 2 };
  return { ...rules, map: name === "Digger" ? painted(map, far, far, "coin") : map, chance: 0 };
}

export interface Recipe {
  readonly name: string;
  readonly family: Family;
  readonly width: number;
  readonly height: number;
}

export const RECIPES: readonly Recipe[] = [
  { name: "Puzzle", family: "puzzle", width: 16, height: 9 },
  { name: "Rubble", family: "rubble", width: 30, height: 14 },
  { name: "Tower", family: "tower", width: 60, height: 26 },
  { name: "Megatower", family: "tower", width: 1000, height: 201 },
];
