/** Maze files: optional `name: value` lines, then the picture. */
import { InputError, type Place } from "../../base/errors.js";
import { quote, splitLines } from "../../base/text.js";
import { MAX_COLUMNS, MAX_ROWS } from "../protocol/sight.js";
import { newGame } from "../rules/game.js";
import {
  CORRIDOR,
  EXIT,
  JUG,
  type Jug,
  type Maze,
  type Square,
  squareAt,
  SQUARES,
  type SightTables,
} from "../rules/maze.js";
import { parseParameter, parseStyle } from "../rules/parameters.js";
import { picture } from "../rules/picture.js";
import { assemble } from "../rules/sight-tables.js";

type Settings = Pick<Maze, "flask" | "refill" | "seed" | "style">;

function refuse(message: string, place?: Place): never {
  throw new InputError("maze-file", message, place);
}

export function parseMaze(text: string): Maze {
  // Editors that lay out text turn spaces into no-break spaces.
  const lines = splitLines(text).map((line) => line.replaceAll("\u00a0", " ").trimEnd());
  const top = lines.findIndex((line) => line !== "" && !line.includes(":"));
  const settings = readSettings(top < 0 ? lines : lines.slice(0, top));
  if (top < 0) refuse("there is no picture of a maze");
  const bottom = lines.findLastIndex((line) => line !== "");
  return assemble({ ...settings, ...readPicture(lines.slice(top, bottom + 1), top + 1) });
}

/** Monsters are written in reading order, whatever the order in which they act. */
export function makeMaze(maze: Maze): string {
  const { flask, refill, seed, style } = maze;
  const settings = [`flask: ${flask}`, `refill: ${refill}`, `seed: ${seed}`, `monsters: ${style}`];
  return `${[...settings, ...picture(newGame(maze))].join("\n")}\n`;
}

function readSettings(lines: readonly string[]): Settings {
  let settings: Settings = { flask: 0, refill: 1, seed: 0, style: "classic" };
  const given = new Set<string>();
  lines.forEach((line, index) => {
    if (line === "") return;
    const colon = line.indexOf(":");
    const name = line.slice(0, colon).trim().toLowerCase();
    const place = { line: index + 1 };
    if (given.has(name)) refuse(`${quote(name)} is set twice`, place);
    given.add(name);
    try {
      settings = { ...settings, ...readSetting(name, line.slice(colon + 1).trim()) };
    } catch (error) {
      if (error instanceof InputError) refuse(error.message, place);
      throw error;
    }
  });
  return settings;
}

function readSetting(name: string, value: string): Partial<Settings> {
  if (name === "monsters") return { style: parseStyle(value.toLowerCase()) };
  if (name === "flask" || name === "refill" || name === "seed") {
    return { [name]: parseParameter(name, value) };
  }
  return refuse(`${quote(name)} is not a setting; the settings are flask, refill, seed, monsters`);
}

function readPicture(
  lines: readonly string[],
  firstLine: number,
): Omit<Maze, keyof Settings | keyof SightTables> {
  const tiles = new Uint8Array(SQUARES);
  const only: { Y?: Square; X?: Square } = {};
  const jugs: Jug[] = [];
  const monsters: Square[] = [];
  lines.forEach((line, row) => {
    const at = (column: number): Place => ({ line: firstLine + row, column: column + 1 });
    if (row >= MAX_ROWS) refuse(`a maze has at most ${MAX_ROWS} rows`, { line: firstLine + row });
    if (line.includes(":")) refuse("settings must come before the picture", at(0));
    let column = -1;
    for (const mark of line) {
      if (++column >= MAX_COLUMNS) refuse(`a maze has at most ${MAX_COLUMNS} columns`, at(column));
      if (mark === " ") continue;
      const square = squareAt(row, column);
      tiles[square] = mark === "X" ? EXIT : CORRIDOR;
      if (mark === "Y" || mark === "X") {
        if (only[mark] !== undefined) refuse(`a second ${mark}; a maze has one`, at(column));
        only[mark] = square;
      } else if (mark >= "1" && mark <= "9") {
        tiles[square] = JUG;
        jugs.push({ square, capacity: Number(mark) });
      } else if (mark === "M") monsters.push(square);
      else if (mark !== "*") {
        const found = mark === "\t" ? "a tab" : quote(mark);
        refuse(`found ${found}; a picture has only spaces, *, Y, X, M and 1 to 9`, at(column));
      }
    }
  });
  return {
    rows: lines.length,
    columns: Math.max(...lines.map((line) => line.length)),
    tiles,
    start: only.Y ?? refuse("the picture has no Y, the square where you start"),
    exit: only.X ?? refuse("the picture has no X, the exit"),
    jugs,
    monsters,
  };
}
