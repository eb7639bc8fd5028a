/** The header of a rules file of version 2. */
import { printable, quote } from "../../../base/text.js";
import { CELL_KINDS, CELL_SYMBOLS, type CellKind } from "../../rules/cell-kinds.js";
import { type Game, type Meaning, meaningNamed, meaningNames } from "../../rules/game.js";
import { type Edge, type Point, type Side } from "../../rules/map.js";
import { parseCell, pointAt } from "../cell.js";
import { isReserved, type Legend, PUZZLE_LEGEND } from "../diagram.js";
import { describeSymbol } from "../symbols.js";
import { type Entry, entryOf, faultIn, needIn, oneOf } from "./entry.js";
import { isPassable, LIKES, needWords, ownKind } from "./needs.js";

export interface Header extends Omit<Game, "version" | "actions" | "notes"> {
  readonly hasOfficeActions: boolean;
  readonly legend: Legend;
}

export const HEADER_KEYS = [
  "actions",
  "hero",
  "start",
  "softlocks",
  "edge",
  "tile",
  "kind",
  "symbol",
] as const;

type Key = (typeof HEADER_KEYS)[number];

/** An example of each line that takes names before its colon. */
const WITH_NAMES: Readonly<Partial<Record<Key, string>>> = {
  edge: "edge left right: wall",
  tile: "tile X: solid",
  kind: "kind rope: empty",
  symbol: "symbol H: blocked ladder",
};

const SIDES: readonly Side[] = ["top", "right", "bottom", "left"];
const EDGES: readonly Edge[] = ["exit", "open", "wall", "deadly"];

/** For drawing a game's own kind, if no tile's character will do. One for each kind. */
const SPARE_SYMBOLS = "~-:;&ABCDEFHIJKLMNPQRSTUVWYZabcd";

export function parseHeader(entries: readonly Entry[]): Header {
  for (const entry of entries) checkShape(entry);
  const all = (key: Key): Entry[] => entries.filter((entry) => entry.key === key);
  const only = <Value>(key: Key, read: (entry: Entry) => Value): Value | undefined =>
    declared(all(key), () => [key], read).get(key);
  const kinds = parseKinds(all("kind"), all("tile"));
  const edges = declared(
    all("edge"),
    (entry) => entry.names.map((name) => oneOf(entry, name, SIDES)),
    (entry) => oneOf(entry, entry.value, EDGES),
  );
  return {
    hasOfficeActions: only("actions", (it) => oneOf(it, it.value, ["office"])) !== undefined,
    posture: only("hero", (it) => oneOf(it, it.value, ["standing", "crouching"])) ?? "standing",
    start: only("start", parseStart),
    softlocks:
      only("softlocks", (it) => oneOf(it, it.value, ["allowed", "strict"] as const)) ?? "fail",
    edges: Object.fromEntries(edges),
    kinds,
    tiles: declared(all("tile"), tileNames, (entry) => parseMeaning(entry, kinds)),
    legend: parseLegend(all("symbol"), kinds),
  };
}

function checkShape(entry: Entry): void {
  const example = WITH_NAMES[oneOf(entry, entry.key, HEADER_KEYS)];
  if (example !== undefined && entry.names.length === 0) {
    throw faultIn(entry, `expected a name before the colon, as in "${example}"`);
  }
  if (example === undefined && entry.names.length > 0) {
    throw faultIn(entry, `expected a colon right after "${entry.key}"`);
  }
}

/** The value of each name in some entries. A name may be repeated, but not contradicted. */
function declared<Value>(
  entries: readonly Entry[],
  namesOf: (entry: Entry) => readonly string[],
  valueOf: (entry: Entry) => Value,
): Map<string, Value> {
  const values = new Map<string, Value>();
  const lines = new Map<string, number>();
  for (const entry of entries) {
    const names = namesOf(entry);
    const value = valueOf(entry);
    for (const name of names) {
      if (values.has(name) && JSON.stringify(values.get(name)) !== JSON.stringify(value)) {
        throw faultIn(entry, `line ${lines.get(name)} already gives ${quote(name)} another value`);
      }
      values.set(name, value);
      lines.set(name, entry.source.line);
    }
  }
  return values;
}

function parseStart(entry: Entry): Point {
  const cell = parseCell(entry.value);
  if (cell) return pointAt(cell);
  throw faultIn(
    entry,
    `expected a column and a row from 1, such as 3,12, not ${quote(entry.value)}`,
  );
}

function tileNames(entry: Entry): string[] {
  const damaged = entry.source.text.indexOf("\uFFFD");
  if (damaged >= 0) throw faultIn(entry, describeSymbol(entry.source.text, damaged));
  return entry.names.map((name) => {
    if (name === "space") return " ";
    if ([...name].length === 1) return name;
    if (/^".+"$/.test(name)) return name.slice(1, -1).trim();
    const forms = `one character, space, or an editor's name in straight quotes`;
    throw faultIn(
      entry,
      `${quote(name)} is no tile's name, which is ${forms}; put spaces between names`,
    );
  });
}

/** A tile's name as a header writes it. Undefined if no header can. */
export function writeTileName(name: string): string | undefined {
  const written = name === " " ? "space" : [...name].length === 1 ? name : `"${name}"`;
  const names = entryOf({ text: `tile ${written}:`, line: 1 })?.names;
  return names?.length === 1 && printable(name) === name ? written : undefined;
}

function parseMeaning(entry: Entry, kinds: readonly CellKind[]): Meaning {
  const word = oneOf(entry, entry.value, [...new Set([...meaningNames(kinds), "one-way"])]);
  return meaningNamed(kinds, word) as Meaning;
}

/** The puzzle's kinds, and then the game's own. `one-way` is one of them if a tile means it. */
function parseKinds(entries: readonly Entry[], tiles: readonly Entry[]): CellKind[] {
  const taken = [...meaningNames(CELL_KINDS), ...needWords(CELL_KINDS), "one-way", "or"];
  const kindName = (entry: Entry, name: string): string => {
    if (/^[a-z][a-z\d_-]*$/i.test(name) && !taken.includes(name.toLowerCase())) {
      return name.toLowerCase();
    }
    throw faultIn(entry, `a kind's name is a new word, such as rope, not ${quote(name)}`);
  };
  const likes = declared(
    entries,
    (entry) => entry.names.map((name) => kindName(entry, name)),
    (entry) => oneOf(entry, entry.value, LIKES),
  );
  const tilesOf = (name: string): Entry[] => tiles.filter((it) => it.value.toLowerCase() === name);
  if (tilesOf("one-way").length > 0) likes.set("one-way", "one-way");
  if (likes.size > SPARE_SYMBOLS.length) {
    const message = `a game may have at most ${SPARE_SYMBOLS.length} kinds of its own`;
    throw faultIn(entries[entries.length - 1], message);
  }
  const kinds: CellKind[] = [...CELL_KINDS];
  const isFree = (symbol: string): boolean =>
    /^[!-~]$/.test(symbol) &&
    !`${CELL_SYMBOLS}o|%.*xX$G?`.includes(symbol) &&
    kinds.every((kind) => kind.symbol !== symbol);
  for (const [name, like] of likes) {
    const symbols = [...tilesOf(name).flatMap(({ names }) => names), ...SPARE_SYMBOLS];
    kinds.push(ownKind(name, like, symbols.find(isFree) as string));
  }
  return kinds;
}

function parseLegend(entries: readonly Entry[], kinds: readonly CellKind[]): Legend {
  const symbol = (entry: Entry, name: string): string => {
    if (name.length === 1 && !isReserved(name) && printable(name) === name) return name;
    const message = `a symbol is one character that pictures do not use yet, such as H, not ${quote(name)}`;
    throw faultIn(entry, message);
  };
  const own = declared(
    entries,
    (entry) => entry.names.map((name) => symbol(entry, name)),
    (entry) => needIn(entry, kinds),
  );
  const needs = new Map([...PUZZLE_LEGEND.needs, ...own]);
  const passable = [...needs].filter(([, need]) => isPassable(kinds, need)).map(([it]) => it);
  return { needs, passable };
}
