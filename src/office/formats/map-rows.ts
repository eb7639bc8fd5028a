/** A map from its rows of symbols, and back. */
import { InputError, type Place } from "../../base/errors.js";
import { counted } from "../../base/text.js";
import { CELL_SYMBOLS, EMPTY, PUZZLE_SYMBOLS } from "../rules/cell-kinds.js";
import type { OfficeMap, Point } from "../rules/map.js";
import { describeSymbol, NO_BREAK_SPACES } from "./symbols.js";

export const MOST_CELLS = 4_000_000;

export const MAP_SYMBOLS = `${PUZZLE_SYMBOLS}o|%`;

const STRANGER = new RegExp(
  `[^${PUZZLE_SYMBOLS.replace(/[\\\]^-]/g, "\\$&")}o|${NO_BREAK_SPACES}]`,
);

const KINDS = new Uint8Array(128);
for (const [kind, symbol] of [...CELL_SYMBOLS].entries()) KINDS[symbol.charCodeAt(0)] = kind;

export interface RowOptions {
  /** Fill short rows with empty cells. */
  readonly pad?: boolean;
  /** The line of the source on which the first row stands. */
  readonly firstLine?: number;
  /** The columns of the source that stand before each row. */
  readonly indent?: number;
}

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

export function parseRows(
  rows: readonly string[],
  { pad = false, firstLine = 1, indent = 0 }: RowOptions = {},
): OfficeMap {
  const placeOf = ({ x, y }: Point): Place => ({ line: firstLine + y, column: indent + x + 1 });
  const width = longest(rows);
  if (width === 0) throw new InputError("no-map", "there is no map");
  const size = pad ? width * rows.length : rows.reduce((sum, row) => sum + row.length, 0);
  if (size > MOST_CELLS) throw tooManyCells();
  // Symbols come first, because a tab also makes its row look short.
  checkSymbols(rows, placeOf);
  if (!pad) checkLengths(rows, firstLine);
  const start = findEscapee(rows, placeOf);
  const cells = new Uint8Array(width * rows.length);
  rows.forEach((row, y) => {
    for (let x = 0; x < row.length; x++) {
      const code = row.charCodeAt(x);
      cells[y * width + x] = code < KINDS.length ? KINDS[code] : EMPTY;
    }
  });
  return { width, height: rows.length, cells, start };
}

function checkSymbols(rows: readonly string[], placeOf: (point: Point) => Place): void {
  const y = rows.findIndex((row) => STRANGER.test(row));
  if (y < 0) return;
  const x = rows[y].search(STRANGER);
  const place = placeOf({ x, y });
  if (rows[y][x] === "%") {
    throw new InputError("crouching", 'the escapee must start standing: "o" above "|"', place);
  }
  const hint = rows.length === 1 ? ", and rows on one line need --delimiter" : "";
  const symbols = [...PUZZLE_SYMBOLS.trim()].join(" ");
  const message = `${describeSymbol(rows[y], x)}; a map holds only spaces and ${symbols} o |${hint}`;
  throw new InputError("unknown-symbol", message, place);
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

/** The feet of the one standing escapee. */
function findEscapee(rows: readonly string[], placeOf: (point: Point) => Place): Point {
  const [head, feet] = ["o", "|"].map((symbol) => {
    const [first, second] = firstTwo(rows, symbol);
    if (!second) return first;
    const message = `a second "${symbol}": a map has exactly one escapee`;
    throw new InputError("two-escapees", message, placeOf(second));
  });
  if (head && feet && head.x === feet.x && head.y + 1 === feet.y) return feet;
  const part = head ?? feet;
  const message = `the map has no ${part ? "whole " : ""}escapee: draw "o" directly above "|"`;
  throw new InputError("no-escapee", message, part && placeOf(part));
}

function firstTwo(rows: readonly string[], symbol: string): (Point | undefined)[] {
  const found: Point[] = [];
  for (let y = 0; y < rows.length && found.length < 2; y++) {
    const x = rows[y].indexOf(symbol);
    if (x < 0) continue;
    found.push({ x, y });
    const next = rows[y].indexOf(symbol, x + 1);
    if (next >= 0) found.push({ x: next, y });
  }
  return found;
}

export function makeRows({ width, height, cells, start }: OfficeMap): string[] {
  return Array.from({ length: height }, (_, y) => {
    const row = Array.from(cells.subarray(y * width, (y + 1) * width), (k) => CELL_SYMBOLS[k]);
    if (y === start.y - 1) row[start.x] = "o";
    if (y === start.y) row[start.x] = "|";
    return row.join("");
  });
}
