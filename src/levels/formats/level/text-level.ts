/** A level as rows of characters, under any game. */
import { InputError, type Place } from "../../../base/errors.js";
import { quote } from "../../../base/text.js";
import { EMPTY, PUZZLE_SYMBOLS } from "../../rules/cell-kinds.js";
import type { Game, Meaning } from "../../rules/game.js";
import { type Case, type CaseInput, type CaseOptions, caseTextOf, chanceFor } from "../case.js";
import type { CaseText } from "../case-text.js";
import { puzzleGame } from "../game/game-file.js";
import { cellCount, checkLengths, longest, MOST_CELLS, tooManyCells } from "../map-rows.js";
import { describeSymbol, plainSpaces } from "../symbols.js";
import { UnknownTiles } from "../things/blanks.js";
import { decidingLine, declaredSymbols, meaningOf } from "../things/meaning.js";
import { characterThing, type Thing } from "../things/thing.js";
import { emptyLayout, type Layout, type LevelOptions, mapOf } from "./layout.js";
import { fixturesFor, notesOnLinks } from "./wiring.js";

/** What each character means. */
type Symbols = (symbol: string) => Meaning | undefined;

/** No line gives a meaning to a tab, or to what a wrong encoding leaves. */
const DAMAGE = "\t\0\uFFFD";

const MOST_LISTED = 100;

/** A case of the puzzle itself. */
export function parseCase(input: CaseInput, options: CaseOptions = {}): Case {
  return parseTextLevel(input, { ...options, game: puzzleGame() });
}

export function parseTextLevel(input: CaseInput, options: LevelOptions): Case {
  const { layout, chance, rows, notes } = parseTextLayout(input, options);
  const map = mapOf(layout, options);
  return { map, chance, rows, notes: notes.concat(notesOnLinks(map, layout.placed)) };
}

/** A level's tiles, before its start and its end are checked. */
export function parseTextLayout(
  input: CaseInput,
  options: LevelOptions,
): Omit<Case, "map"> & { readonly layout: Layout } {
  const { game, pad = false } = options;
  const { isPuzzle } = game;
  const symbols = symbolsOf(game);
  const text = caseTextOf(input, options, isPuzzle ? undefined : allOf(symbols));
  const chance = chanceFor(text, options, isPuzzle ? undefined : 0);
  const { rows } = text;
  const width = longest(rows);
  if (width === 0) throw new InputError("no-map", "there is no map");
  if (width * rows.length > MOST_CELLS) {
    if (!pad) checkLengths(rows, text.firstLine);
    throw tooManyCells();
  }
  // Symbols come first, because a tab also makes its row look short.
  const layout = layoutOf(rows, width, symbols) ?? refuseSymbols(text, symbols, game);
  if (!pad) checkLengths(rows, text.firstLine);
  if (!options.start) checkFigure(text, game);
  const notes = [...text.notes, ...notesOnSpaces(rows, game)];
  return { layout, chance, rows, notes };
}

/** A game with an empty tile of its own hardly means a column of spaces. */
function notesOnSpaces(rows: readonly string[], game: Game): string[] {
  const hasOwn = !isDeclared(game, " ") && [...declaredSymbols(game).values()].includes(EMPTY);
  if (!hasOwn || !rows.every((row) => row.endsWith(" "))) return [];
  return ["every row ends in a space, which makes a column of empty cells"];
}

/** The distinct characters of a level. Half of the puzzle's hero, with no other half, is a plain tile. */
export function thingsInText(input: CaseInput, options: LevelOptions): Thing[] {
  const found = countsIn(caseTextOf(input, options, allOf(symbolsOf(options.game))).rows);
  const halves = ["o", "|"].filter((half) => found.has(half));
  return Array.from(found, ([symbol, count]) => {
    const thing = { ...characterThing(plainSpaces(symbol)), count };
    return halves.length === 1 && symbol === halves[0] ? { ...thing, sort: "tile" } : thing;
  });
}

const knownSymbols = new WeakMap<Game, Map<string, Meaning | undefined>>();

export function symbolsOf(game: Game): Symbols {
  const known =
    knownSymbols.get(game) ??
    new Map<string, Meaning | undefined>(Array.from(DAMAGE, (it) => [it, undefined]));
  knownSymbols.set(game, known);
  return (symbol) => {
    const meaning = known.get(symbol);
    if (meaning !== undefined || known.has(symbol)) return meaning;
    const thing = characterThing(plainSpaces(symbol));
    const found = meaningOf(game, thing);
    return known
      .set(symbol, typeof found === "object" ? fixturesFor(found, thing)[0] : found)
      .get(symbol);
  };
}

/** A line for above the map. Where all its characters are tiles, a tab keeps it from being a row. */
export function asNoRow(line: string, game: Game): string {
  return allOf(symbolsOf(game))(line) ? `${line}\t` : line;
}

/** Whether a line of the rules has a use for a character. */
export function isDeclared(game: Game, symbol: string): boolean {
  return (
    !game.isPuzzle && decidingLine(game, { ...characterThing(symbol), sort: "tile" }) !== undefined
  );
}

function allOf(symbols: Symbols): (text: string) => boolean {
  return (text) => [...text].every((symbol) => symbols(symbol) !== undefined);
}

function charactersIn(rows: readonly string[]): string[] {
  return [...countsIn(rows).keys()];
}

function countsIn(rows: readonly string[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const row of rows)
    for (const symbol of row) counts.set(symbol, (counts.get(symbol) ?? 0) + 1);
  return counts;
}

function placeIn({ rows, firstLine, indent }: CaseText, y: number, index: number): Place {
  return { line: firstLine + y, column: indent + cellCount(rows[y].slice(0, index)) + 1 };
}

function refuseSymbols(text: CaseText, symbols: Symbols, { isPuzzle }: Game): never {
  const unknown = charactersIn(text.rows).filter((symbol) => symbols(symbol) === undefined);
  const damage = unknown.find((symbol) => DAMAGE.includes(symbol));
  const first = damage ?? unknown[0];
  const y = text.rows.findIndex((row) => row.includes(first));
  const place = placeIn(text, y, text.rows[y].indexOf(first));
  if (damage) throw new InputError("unknown-symbol", describeSymbol(damage, 0), place);
  if (isPuzzle && first === "%")
    throw new InputError("crouching", 'the escapee must start standing: "o" above "|"', place);
  if (isPuzzle) {
    const hint = text.rows.length === 1 ? ", and rows on one line need --delimiter" : "";
    const known = `a map holds only spaces and ${[...PUZZLE_SYMBOLS.trim()].join(" ")} o |${hint}`;
    throw new InputError("unknown-symbol", `${describeSymbol(first, 0)}; ${known}`, place);
  }
  const others = unknown.slice(1, MOST_LISTED).map((symbol) => quote(symbol));
  if (unknown.length > MOST_LISTED) others.push("and more");
  const rest = others.length > 0 ? `, and no meaning for ${others.join(", ")} either` : "";
  throw new UnknownTiles(unknown, `${describeSymbol(first, 0)}${rest}`, place);
}

/** Unless the game has other uses for them, `o` and `|` come only as the puzzle draws its hero. */
function checkFigure(text: CaseText, game: Game): void {
  if (isDeclared(game, "o")) return;
  const [head, feet] = ["o", "|"].map((symbol) => {
    const [first, second] = isDeclared(game, symbol) ? [] : firstTwo(text, symbol);
    if (!second) return first;
    throw new InputError(
      "two-escapees",
      `a second "${symbol}": a map has exactly one escapee`,
      second,
    );
  });
  const isWhole = head && feet && head.column === feet.column && head.line + 1 === feet.line;
  if (isWhole || !(head ?? feet ?? game.isPuzzle)) return;
  const advice = `draw "o" directly above "|"${game.isPuzzle ? "" : ", or declare the tile"}`;
  throw new InputError(
    "no-escapee",
    `the map has no ${(head ?? feet) ? "whole " : ""}escapee: ${advice}`,
    head ?? feet,
  );
}

function firstTwo(text: CaseText, symbol: string): (Place | undefined)[] {
  const found: Place[] = [];
  for (const [y, row] of text.rows.entries()) {
    for (let at = row.indexOf(symbol); at >= 0; at = row.indexOf(symbol, at + 1))
      if (found.push(placeIn(text, y, at)) === 2) return found;
  }
  return found;
}

/** Undefined if some character has no meaning. */
function layoutOf(rows: readonly string[], width: number, symbols: Symbols): Layout | undefined {
  const layout = emptyLayout(width, rows.length);
  const meanings: (Meaning | undefined)[] = [];
  for (let y = 0; y < rows.length; y++) {
    const row = rows[y];
    for (let at = 0, cell = y * width; at < row.length; at++, cell++) {
      const code = row.codePointAt(at) ?? 0;
      if (code > 0xffff) at++;
      const meaning = (meanings[code] ??= symbols(String.fromCodePoint(code)));
      if (meaning === undefined) return undefined;
      if (typeof meaning === "number") layout.cells[cell] = meaning;
      else if (typeof meaning === "string") layout.marks[meaning].add(cell);
      else layout.placed.push([cell, meaning]);
    }
  }
  return layout;
}
