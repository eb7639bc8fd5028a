/** Finds P and the map's rows in a case as people save it. */
import { InputError } from "../../base/errors.js";
import { counted, LINE_BREAK, quote } from "../../base/text.js";
import { parseLeastChance } from "../rules/chance.js";
import { cellCount, longest, MAP_SYMBOLS, MOST_CELLS, tooManyCells } from "./map-rows.js";
import { describeSymbol, isFence, NO_BREAK_SPACES } from "./symbols.js";

export interface CaseText {
  readonly chance: number | undefined;
  readonly rows: readonly string[];
  /** The line on which the first row stands. */
  readonly firstLine: number;
  /** How many spaces were dropped from the start of each row. */
  readonly indent: number;
  readonly notes: readonly string[];
}

export interface TextOptions {
  readonly pad: boolean;
  readonly delimiter?: string;
  /** Under a game's own tiles, whether every character of a text is one. */
  readonly areTiles?: (text: string) => boolean;
}

const MOST_CHARACTERS = 64 << 20;
/** A map one cell wide, with room for titles and empty lines. */
const MOST_LINES = MOST_CELLS + 100_000;

const BREAK = LINE_BREAK.source;
const GAP = `[ \\t${NO_BREAK_SPACES}]*`;
/** Wider than a valid P, so that `0.5` is refused as a P and not as a row. */
const NUMBER = String.raw`[-+\u2212]?(?:\d+(?:[.,]\d+)?|[.,]\d+)(?:[eE][-+]?\d+)?`;
const NUMBER_LINE = new RegExp(`^${GAP}${NUMBER}(?:${GAP}%)?${GAP}$`, "m");
const SPACES = new RegExp(`^[ ${NO_BREAK_SPACES}]*$`);
const NOT_SPACE = new RegExp(`[^ ${NO_BREAK_SPACES}]`);
const LEAST_INDENT = 4;

export function splitCase(text: string, { pad, delimiter, areTiles }: TextOptions): CaseText {
  if (text.length > MOST_CHARACTERS) {
    throw new InputError("too-large", "the case is over the limit of 64 MB");
  }
  if (delimiter !== undefined && isDelimiter(delimiter) && areTiles?.(delimiter)) {
    throw new InputError(
      "bad-delimiter",
      `the delimiter ${quote(delimiter)} is a tile of the game`,
    );
  }
  const lines = linesOf(text.replace(/^\uFEFF/, ""), delimiter);
  const chanceAt = areTiles ? findChanceAmongTiles(lines, pad, areTiles) : findChance(lines);
  if (chanceAt < 0) checkNoNul(lines);
  const chance = chanceAt < 0 ? undefined : parseLeastChance(lines[chanceAt], chanceAt + 1);
  const [from, to] = insideFence(lines, chanceAt + 1, (line) => isFence(line) && !areTiles?.(line));
  const indent = chanceAt < 0 ? 0 : sharedIndent(lines[chanceAt], lines.slice(from, to));
  const body = lines.slice(from, to).map((line) => line.slice(indent));
  const [top, bottom] = rowRange(body, pad);
  const notes =
    top > 0 && top < bottom
      ? [`dropped ${counted(top, "empty line")} above the map; under --pad each is a row`]
      : [];
  if (indent > 0) {
    notes.push(`dropped an indent of ${indent} spaces; with P at the margin they are columns`);
  }
  return { chance, rows: body.slice(top, bottom), firstLine: from + top + 1, indent, notes };
}

/** The spaces that begin P and every row, if they are enough for a Markdown code block. */
function sharedIndent(chanceLine: string, lines: readonly string[]): number {
  let indent = chanceLine.search(NOT_SPACE);
  for (let index = 0; index < lines.length && indent >= LEAST_INDENT; index++) {
    const own = lines[index].search(NOT_SPACE);
    if (own >= 0) indent = Math.min(indent, own);
  }
  return indent >= LEAST_INDENT ? indent : 0;
}

function linesOf(text: string, delimiter?: string): string[] {
  const breaks = delimiter === undefined ? BREAK : `${BREAK}|${delimiterPattern(delimiter)}`;
  const pattern = new RegExp(breaks, delimiter === undefined ? "" : "mu");
  const lines = text.split(pattern, MOST_LINES + 1);
  if (lines.length > MOST_LINES || longest(lines) > MOST_CELLS) throw tooManyCells();
  return lines;
}

export function isDelimiter(text: string): boolean {
  return [...text].length === 1 && !MAP_SYMBOLS.includes(text);
}

function delimiterPattern(delimiter: string): string {
  if (!isDelimiter(delimiter)) {
    const message = `the delimiter must be one character and no map symbol, not ${quote(delimiter)}`;
    throw new InputError("bad-delimiter", message);
  }
  const escaped = `\\u{${delimiter.codePointAt(0)?.toString(16)}}`;
  // Of the digits that begin a line, only the last can be the delimiter, and only if a row follows.
  const notInChance = /\d/.test(delimiter) ? `(?!(?<=^${GAP}\\d{1,3})(?:\\d|${GAP}(?:%|$)))` : "";
  return `${escaped}${notInChance}(?:${BREAK})?`;
}

/** In UTF-16 with no byte order mark P cannot be read, and asking for `-p` would not help. */
function checkNoNul(lines: readonly string[]): void {
  const index = lines.findIndex((line) => line.includes("\0"));
  if (index < 0) return;
  const at = lines[index].indexOf("\0");
  const place = { line: index + 1, column: at + 1 };
  throw new InputError("unknown-symbol", describeSymbol(lines[index], at), place);
}

/** The index of the P line, or -1. A title may be a number too, so it is the last before the map. */
function findChance(lines: readonly string[]): number {
  let found = -1;
  for (let index = 0; index < lines.length; index++) {
    const line = lines[index];
    if (NUMBER_LINE.test(line)) found = index;
    else if (found >= 0 && /^\s*[#!=o|][\s#!=o|]*$/.test(line)) break;
  }
  return found;
}

/** As `findChance`, where digits may be tiles: a line is P only if it cannot be a row. */
function findChanceAmongTiles(
  lines: readonly string[],
  pad: boolean,
  areTiles: (text: string) => boolean,
): number {
  const filled = (line: string): boolean => !SPACES.test(line);
  let found = -1;
  for (let index = 0; index < lines.length; index++) {
    const line = lines[index];
    if (!filled(line)) continue;
    if (areTiles(line)) {
      const next = lines.find((it, at) => at > index && filled(it)) ?? line;
      const isTooShort = !pad && cellCount(next) !== line.length && /^ *(100|\d\d?) *$/.test(line);
      return isTooShort ? index : found;
    }
    // A long run of digits is a row of tiles that the game has yet to declare.
    if (NUMBER_LINE.test(line) && !/\d{4}/.test(line)) found = index;
  }
  return found;
}

/** The range of the lines from `start` on, without a Markdown fence and what lies outside it. */
function insideFence(
  lines: readonly string[],
  start: number,
  isMarker: (line: string) => boolean,
): [number, number] {
  const first = lines.findIndex((line, index) => index >= start && !SPACES.test(line));
  const last = lines.findLastIndex((line) => !SPACES.test(line));
  const from = first >= 0 && isMarker(lines[first]) ? first + 1 : start;
  return [from, last >= from && isMarker(lines[last]) ? last : lines.length];
}

/** The range of the map's rows. A line of spaces at either end is one only if it is as wide. */
function rowRange(lines: readonly string[], pad: boolean): [number, number] {
  const first = lines.findIndex((line) => !SPACES.test(line));
  if (first < 0) return [0, 0];
  const last = lines.findLastIndex((line) => !SPACES.test(line));
  const width = pad ? longest(lines.slice(0, last + 1)) : cellCount(lines[first]);
  const fits = (line: string): boolean => cellCount(line) === width;
  return [pad ? 0 : lines.findIndex(fits), Math.max(last, lines.findLastIndex(fits)) + 1];
}
