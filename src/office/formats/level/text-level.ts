/** A level as rows of characters, under any game. */
import { InputError, type Place } from "../../../base/errors.js";
import { quote } from "../../../base/text.js";
import { EMPTY, PUZZLE_SYMBOLS } from "../../rules/cell-kinds.js";
import type { Game, Meaning } from "../../rules/game.js";
import { type Case, type CaseInput, caseTextOf, chanceFor, parseCase } from "../case.js";
import type { CaseText } from "../case-text.js";
import { cellCount, checkLengths, longest, MOST_CELLS, tooManyCells } from "../map-rows.js";
import { describeSymbol, NO_BREAK_SPACES } from "../symbols.js";
import { emptyLayout, type Layout, type LevelOptions, mapOf } from "./layout.js";
import { UnknownTiles } from "./unknown-tiles.js";

type Symbols = ReadonlyMap<string, Meaning>;

const MOST_LISTED = 100;

export function parseTextLevel(input: CaseInput, options: LevelOptions): Case {
  const isPuzzle = options.game.version === 1;
  if (isPuzzle && !options.start && !options.goal?.length) return parseCase(input, options);
  const { layout, ...rest } = parseTextLayout(input, options);
  return { map: mapOf(layout, options), ...rest };
}

/** A level's tiles, before its start and its end are checked. */
export function parseTextLayout(
  input: CaseInput,
  options: LevelOptions,
): Omit<Case, "map"> & { readonly layout: Layout } {
  const { game, pad = false } = options;
  const isPuzzle = game.version === 1;
  const symbols = symbolsOf(game);
  const text = caseTextOf(input, options, isPuzzle ? undefined : allOf(symbols));
  const chance = chanceFor(text, options, isPuzzle ? undefined : 0);
  const { rows } = text;
  const width = longest(rows);
  if (width === 0) throw new InputError("no-map", "there is no map");
  const size = pad ? width * rows.length : rows.reduce((sum, row) => sum + cellCount(row), 0);
  if (size > MOST_CELLS) throw tooManyCells();
  checkSymbols(text, symbols);
  if (!pad) checkLengths(rows, text.firstLine);
  if (!options.start) checkFigure(text, game);
  return { layout: layoutOf(rows, width, symbols), chance, rows, notes: text.notes };
}

/** The characters of a level that have no meaning in a game, such as an `o` with no `|`. */
export function unknownSymbols(input: CaseInput, options: LevelOptions): string[] {
  const symbols = symbolsOf(options.game);
  const { rows } = caseTextOf(input, options, allOf(symbols));
  const halves = ["o", "|"].filter(
    (half) => !options.game.tiles.has(half) && rows.some((row) => row.includes(half)),
  );
  return [...strangers(rows, symbols), ...(halves.length === 1 ? halves : [])];
}

/** The puzzle's symbols, and over them the game's. */
export function symbolsOf({ tiles, posture }: Game): Symbols {
  const symbols = new Map<string, Meaning>([...PUZZLE_SYMBOLS].map((it, kind) => [it, kind]));
  symbols.set("o", EMPTY).set("|", "start");
  if (posture === "crouching") symbols.set("%", "start");
  for (const space of NO_BREAK_SPACES) symbols.set(space, tiles.get(" ") ?? EMPTY);
  return new Map([...symbols, ...tiles]);
}

function allOf(symbols: Symbols): (text: string) => boolean {
  return (text) => [...text].every((symbol) => symbols.has(symbol));
}

function strangers(rows: readonly string[], symbols: Symbols): string[] {
  const found = new Set<string>();
  for (const row of rows) for (const symbol of row) if (!symbols.has(symbol)) found.add(symbol);
  return [...found];
}

function placeIn({ rows, firstLine, indent }: CaseText, y: number, index: number): Place {
  return { line: firstLine + y, column: indent + cellCount(rows[y].slice(0, index)) + 1 };
}

function checkSymbols(text: CaseText, symbols: Symbols): void {
  const unknown = strangers(text.rows, symbols);
  if (unknown.length === 0) return;
  // No declaration mends a tab or a wrong encoding.
  const damage = unknown.find((symbol) => "\t\0\uFFFD".includes(symbol));
  const first = damage ?? unknown[0];
  const y = text.rows.findIndex((row) => row.includes(first));
  const place = placeIn(text, y, text.rows[y].indexOf(first));
  if (damage) throw new InputError("unknown-symbol", describeSymbol(damage, 0), place);
  const others = unknown.slice(1, MOST_LISTED).map((symbol) => quote(symbol));
  if (unknown.length > MOST_LISTED) others.push("and more");
  const rest = others.length > 0 ? `, and no meaning for ${others.join(", ")} either` : "";
  throw new UnknownTiles(unknown, `${describeSymbol(first, 0)}${rest}`, place);
}

/** Unless the game has other uses for them, `o` and `|` come only as the puzzle draws its hero. */
function checkFigure(text: CaseText, { tiles }: Game): void {
  if (tiles.has("o")) return;
  const has = (symbol: string, y: number, x: number): boolean =>
    !tiles.has(symbol) && [...(text.rows[y] ?? "")][x] === symbol;
  text.rows.forEach((row, y) => {
    for (const [symbol, other, dy] of [["o", "|", 1] as const, ["|", "o", -1] as const]) {
      for (const index of new Set([row.indexOf(symbol), row.lastIndexOf(symbol)])) {
        if (index < 0 || tiles.has(symbol)) continue;
        if (has(other, y + dy, cellCount(row.slice(0, index)))) continue;
        const message = `"${symbol}" is half of the puzzle's hero, "o" above "|"; draw it whole, or declare the tile`;
        throw new InputError("no-escapee", message, placeIn(text, y, index));
      }
    }
  });
}

function layoutOf(rows: readonly string[], width: number, symbols: Symbols): Layout {
  const layout = emptyLayout(width, rows.length);
  rows.forEach((row, y) => {
    let cell = y * width;
    for (const symbol of row) {
      const meaning = symbols.get(symbol) ?? EMPTY;
      if (typeof meaning === "number") layout.cells[cell] = meaning;
      else layout.marks[meaning].add(cell);
      cell++;
    }
  });
  return layout;
}
