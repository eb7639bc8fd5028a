/** The rows of symbols of a map. */
import { InputError } from "../../base/errors.js";
import { counted } from "../../base/text.js";
import { CELL_SYMBOLS, PUZZLE_SYMBOLS } from "../rules/cell-kinds.js";
import type { LevelMap } from "../rules/map.js";

export const MOST_CELLS = 4_000_000;

export const MAP_SYMBOLS = `${PUZZLE_SYMBOLS}o|%`;

export function tooManyCells(): InputError {
  return new InputError("too-large", "the map is over the limit of 4 million cells");
}

/** A cell is a code point, so that an emoji can be a tile. */
export function cellCount(row: string): number {
  return /[\ud800-\udbff]/.test(row) ? [...row].length : row.length;
}

export function longest(rows: readonly string[]): number {
  return rows.reduce((most, row) => Math.max(most, cellCount(row)), 0);
}

export function checkLengths(rows: readonly string[], firstLine: number): void {
  const width = cellCount(rows[0]);
  const y = rows.findIndex((row) => cellCount(row) !== width);
  if (y < 0) return;
  throw new InputError(
    "ragged",
    `row ${y + 1} has ${counted(cellCount(rows[y]), "cell")}, but row 1 has ${width}; ` +
      "if trailing spaces were stripped, --pad fills short rows with empty cells",
    { line: firstLine + y },
  );
}

export function makeRows({ width, height, cells, start }: LevelMap): string[] {
  return Array.from({ length: height }, (_, y) => {
    const row = Array.from(cells.subarray(y * width, (y + 1) * width), (k) => CELL_SYMBOLS[k]);
    if (y === start.y - 1) row[start.x] = "o";
    if (y === start.y) row[start.x] = "|";
    return row.join("");
  });
}

/** Tells rows of tiles from prose, and from a file in another encoding. */
export function isGrid(text: string): boolean {
  const widths = text
    .split(/[\r\n]+/)
    .map(cellCount)
    .filter((width) => width > 0);
  const rows = widths.filter((width) => width === widths.at(-1)).length;
  return rows >= 2 && 2 * rows >= widths.length && !/\t.|[\0\uFFFD]/.test(text);
}
