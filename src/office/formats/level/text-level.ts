/** A level as rows of characters, under any game. */
import { InputError, type Place } from "../../../base/errors.js";
import { quote } from "../../../base/text.js";
import { EMPTY } from "../../rules/cell-kinds.js";
import type { Game, Meaning } from "../../rules/game.js";
import { type Case, type CaseInput, caseTextOf, chanceFor, parseCase } from "../case.js";
import type { CaseText } from "../case-text.js";
import { cellCount, checkLengths, longest, MOST_CELLS, tooManyCells } from "../map-rows.js";
import { describeSymbol, plainSpaces } from "../symbols.js";
import { UnknownTiles } from "../things/blanks.js";
import { decidingLine, declaredSymbols, meaningOf } from "../things/meaning.js";
import { characterThing, type Thing } from "../things/thing.js";
import { emptyLayout, type Layout, type LevelOptions, mapOf } from "./layout.js";

/** What each character means. */
type Symbols = (symbol: string) => Meaning | undefined;

/** No line gives a meaning to a tab, or to what a wrong encoding leaves. */
const DAMAGE = "\t\0\uFFFD";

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
  const notes = [...text.notes, ...notesOnSpaces(rows, game)];
  return { layout: layoutOf(rows, width, symbols), chance, rows, notes };
}

/** A game with an empty tile of its own hardly means a column of spaces. */
function notesOnSpaces(rows: readonly string[], game: Game): string[] {
  const hasOwn = !isDeclared(game, " ") && [...declaredSymbols(game).values()].includes(EMPTY);
  if (!hasOwn || !rows.every((row) => row.endsWith(" "))) return [];
  return ["every row ends in a space, which makes a column of empty cells"];
}

/** The distinct characters of a level. Half of the puzzle's hero, with no other half, is a plain tile. */
export function thingsInText(input: CaseInput, options: LevelOptions): Thing[] {
  const found = charactersIn(caseTextOf(input, options, allOf(symbolsOf(options.game))).rows);
  const halves = ["o", "|"].filter((half) => found.includes(half));
  return found.map((symbol) => {
    const thing = characterThing(plainSpaces(symbol));
    return halves.length === 1 && symbol === halves[0] ? { ...thing, sort: "tile" } : thing;
  });
}

export function symbolsOf(game: Game): Symbols {
  const known = new Map<string, Meaning | undefined>(Array.from(DAMAGE, (it) => [it, undefined]));
  return (symbol) => {
    const meaning = known.get(symbol);
    if (meaning !== undefined || known.has(symbol)) return meaning;
    return known.set(symbol, meaningOf(game, characterThing(plainSpaces(symbol)))).get(symbol);
  };
}

/** A line for above the map. Where all its characters are tiles, a tab keeps it from being a row. */
export function asNoRow(line: string, game: Game): string {
  return allOf(symbolsOf(game))(line) ? `${line}\t` : line;
}

/** Whether a line of the rules has a use for a character. */
export function isDeclared(game: Game, symbol: string): boolean {
  return decidingLine(game, { ...characterThing(symbol), sort: "tile" }) !== undefined;
}

function allOf(symbols: Symbols): (text: string) => boolean {
  return (text) => [...text].every((symbol) => symbols(symbol) !== undefined);
}

export function charactersIn(rows: readonly string[]): string[] {
  const found = new Set<string>();
  for (const row of rows) for (const symbol of row) found.add(symbol);
  return [...found];
}

function placeIn({ rows, firstLine, indent }: CaseText, y: number, index: number): Place {
  return { line: firstLine + y, column: indent + cellCount(rows[y].slice(0, index)) + 1 };
}

function checkSymbols(text: CaseText, symbols: Symbols): void {
  const unknown = charactersIn(text.rows).filter((symbol) => symbols(symbol) === undefined);
  if (unknown.length === 0) return;
  const damage = unknown.find((symbol) => DAMAGE.includes(symbol));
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
function checkFigure(text: CaseText, game: Game): void {
  if (isDeclared(game, "o")) return;
  const taken = new Set(isDeclared(game, "|") ? ["|"] : []);
  const has = (symbol: string, y: number, x: number): boolean =>
    !taken.has(symbol) && [...(text.rows[y] ?? "")][x] === symbol;
  text.rows.forEach((row, y) => {
    for (const [symbol, other, dy] of [["o", "|", 1] as const, ["|", "o", -1] as const]) {
      for (const index of new Set([row.indexOf(symbol), row.lastIndexOf(symbol)])) {
        if (index < 0 || taken.has(symbol)) continue;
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
      const meaning = symbols(symbol) ?? EMPTY;
      if (typeof meaning === "number") layout.cells[cell] = meaning;
      else layout.marks[meaning].add(cell);
      cell++;
    }
  });
  return layout;
}
