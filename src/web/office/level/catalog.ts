/** The levels on offer. */
import type { Family } from "../../../levels/generate/generate.js";
import type { Files } from "../../formats/history.js";
import { DRAWING, RULES } from "../../formats/work.js";
import { type GameName, SHIPPED } from "./games.js";

export interface Example {
  /** Such as `Three doors`. Examples of one name differ only in P. */
  readonly name: string;
  readonly files: Files;
}

const published = import.meta.glob<string>("../../../../cases/published/*.txt", {
  query: "?raw",
  import: "default",
  eager: true,
});
const drawn = import.meta.glob<string>("../../../../examples/*/*/*.txt", {
  query: "?raw",
  import: "default",
  eager: true,
});

function nameOf(path: string): string {
  const words = path.replace(/^.*\/(\d+-)?|(-\d+)?\.txt$/g, "").replaceAll("-", " ");
  return words[0].toUpperCase() + words.slice(1);
}

function filesOf(game: GameName, text: string): Files {
  return game === "Office" ? { [DRAWING]: text } : { [DRAWING]: text, [RULES]: SHIPPED[game] };
}

/** The largest first. */
const PUBLISHED: readonly Example[] = Object.entries(published)
  .map(([path, text]) => ({ name: nameOf(path), text, size: text.length - text.indexOf("\n") }))
  .sort(
    (a, b) =>
      b.size - a.size || b.name.localeCompare(a.name) || parseInt(a.text) - parseInt(b.text),
  )
  .map(({ name, text }) => ({ name, files: filesOf("Office", text) }));

export const FIRST_EXAMPLE = PUBLISHED[0];

export function examplesOf(game: GameName): readonly Example[] {
  if (game === "Office") return PUBLISHED;
  const own = Object.entries(drawn).filter(([path]) => path.includes(`/${game.toLowerCase()}/`));
  if (game !== "Dungeon")
    return own.map(([path, text]) => ({ name: nameOf(path), files: filesOf(game, text) }));
  const rooms = own.map(([path, text]) => [path.replace(/^.*\/dungeon\//, ""), text] as const);
  return [{ name: "Keep", files: { ...Object.fromEntries(rooms), [RULES]: SHIPPED[game] } }];
}

export const EMPTY_SIZE = { width: 20, height: 10 };

/** The top row, a plain one, those of the head and the feet, and the floor. The middle character of each repeats. */
const EMPTY_ROWS: Readonly<Record<GameName, readonly string[]>> = {
  Office: ["#######", "#     #", "# o   #", "# |   #", "#######"],
  Platformer: ["-------", "-------", "-------", "--%----", "XXXXXXX"],
  Jumper: [".......", ".......", ".......", "..@.G..", "#######"],
  Digger: [".......", ".......", ".......", "..M.G..", "BBBBBBB"],
  Dungeon: ["#######", "#.....#", "#.....#", "#.@.G.#", "#######"],
};

export function emptyLevel(game: GameName): Files {
  const { width, height } = EMPTY_SIZE;
  const [top, plain, ...low] = EMPTY_ROWS[game].map(
    (row) => `${row.slice(0, 3)}${row[3].repeat(width - 6)}${row.slice(4)}\n`,
  );
  return filesOf(
    game,
    `${game === "Office" ? "50\n" : ""}${top}${plain.repeat(height - 4)}${low.join("")}`,
  );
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
