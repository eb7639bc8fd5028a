/** The header of a rules file. */
import { printable, quote } from "../../../base/text.js";
import type { Action } from "../../rules/action.js";
import { CELL_KINDS, CELL_SYMBOLS, type CellKind } from "../../rules/cell-kinds.js";
import { FIXTURE_SORTS } from "../../rules/fixtures.js";
import {
  type Game,
  type Meaning,
  meaningNamed,
  meaningWords,
  type Placed,
} from "../../rules/game.js";
import type { Edge, Point, Side } from "../../rules/map.js";
import { parseCell, pointAt } from "../cell.js";
import { isReserved, type Legend, PUZZLE_LEGEND } from "../diagram.js";
import { describeSymbol } from "../symbols.js";
import { conditionsOf } from "./conditions.js";
import { type Entry, faultIn, needIn, oneOf, unquoted, wordsOf } from "./entry.js";
import { isPassable, LIKES, needWords, ownKind } from "./needs.js";
import { parsePhysics, PHYSICS_LINES, type PhysicsKey, platformerKinds } from "./physics.js";

export interface Header extends Omit<Game, "isPuzzle" | "actions"> {
  readonly hasOfficeActions: boolean;
  readonly isTopDown: boolean;
  /** Those of a platformer. */
  readonly skills: readonly Action[];
  readonly legend: Legend;
}

export const HEADER_KEYS = [
  "actions",
  "moves",
  "rooms",
  "hero",
  "start",
  "goal",
  "softlocks",
  "edge",
  "tile",
  "match",
  "ignore",
  "skip",
  "kind",
  "symbol",
  ...(Object.keys(PHYSICS_LINES) as PhysicsKey[]),
] as const;

type Key = (typeof HEADER_KEYS)[number];

/** An example of each line that takes names. */
const WITH_NAMES: Readonly<Partial<Record<Key, string>>> = {
  edge: "edge left right: wall",
  tile: "tile X: solid",
  match: "match collides=true: solid",
  ignore: "ignore: sound",
  skip: "skip drafts",
  goal: 'goal in "level-1.tmx": 3,12',
  kind: "kind rope: empty",
  symbol: "symbol H: blocked ladder",
};

const FIXTURE_WORDS = FIXTURE_SORTS.map((sort) => `${sort} NAME`);

const SIDES: readonly Side[] = ["top", "right", "bottom", "left"];
const EDGES: readonly Edge[] = ["exit", "open", "wall", "deadly", "wrap"];

const EDGES_OF = {
  "top-down": { top: "wall", right: "wall", bottom: "wall", left: "wall" },
  platformer: { top: "open", right: "wall", bottom: "deadly", left: "wall" },
} as const;

/** For drawing a game's own kind, if no tile's character will do. One for each kind. */
const SPARE_SYMBOLS = "~-:;&ABCDEFHIJKLMNPQRSTUVWYZabcd";

/** `drawsStanding` says whether some picture of the file has a standing hero. */
export function parseHeader(lines: readonly Entry[], drawsStanding: boolean): Header {
  const entries = lines.map(withWholeKey);
  for (const entry of entries) checkShape(entry);
  const all = (key: Key): Entry[] => entries.filter((entry) => entry.key === key);
  const only = <Value>(key: Key, read: (entry: Entry) => Value): Value | undefined =>
    declared(
      all(key).filter((entry) => entry.names.length === 0),
      () => [key],
      read,
    ).get(key)?.value;
  const moves = only("moves", (it) => oneOf(it, it.value, ["platformer", "top-down"] as const));
  const { physics, skills = [] } =
    moves === "platformer" ? parsePhysics(all("moves")[0], only) : {};
  const stray = physics
    ? undefined
    : entries.find(
        (it) => it.key in PHYSICS_LINES || (it.key === "edge" && /^wrap$/i.test(it.value)),
      );
  if (stray) throw faultIn(stray, 'this line is for a game that says "moves: platformer"');
  const kinds = parseKinds(all("kind"), [...all("tile"), ...all("match")], physics !== undefined);
  const meaningIn = (entry: Entry): Meaning => parseMeaning(entry, kinds);
  const tiles = declared(all("tile"), tileNames, meaningIn);
  const matches = all("match").map((entry) => ({
    line: entry.source.line,
    conditions: conditionsOf(entry),
    meaning: meaningIn(entry),
  }));
  const starts = all("start").filter((entry) => entry.names.length > 0);
  // Only to refuse two starts for one name.
  declared(starts, levelNames, parsePoint);
  const edges = declared(
    all("edge"),
    (entry) => wordsOf(entry).map((name) => oneOf(entry, name, SIDES)),
    (entry) => oneOf(entry, entry.value, EDGES),
  );
  const wrapping = SIDES.filter((side) => edges.get(side)?.value === "wrap").join(" ");
  if (wrapping !== "" && wrapping !== "right left")
    throw faultIn(
      all("edge").find((it) => /^wrap$/i.test(it.value)) as Entry,
      'only both sides together can wrap, as in "edge left right: wrap"',
    );
  const isTopDown = moves === "top-down";
  const hasOfficeActions = only("actions", (it) => oneOf(it, it.value, ["office"])) !== undefined;
  const isSmall = isTopDown || (physics && !drawsStanding && !hasOfficeActions);
  const postures = isTopDown ? (["crouching"] as const) : (["standing", "crouching"] as const);
  return {
    isTopDown,
    isJoined: only("rooms", (it) => oneOf(it, it.value, ["joined"])) !== undefined,
    hasOfficeActions,
    skills,
    ...(physics && { physics }),
    posture:
      only("hero", (it) => oneOf(it, it.value, postures)) ?? (isSmall ? "crouching" : "standing"),
    start: only("start", parsePoint),
    softlocks:
      only("softlocks", (it) => oneOf(it, it.value, ["allowed", "strict"] as const)) ?? "fail",
    edges: Object.fromEntries([
      ...Object.entries(moves ? EDGES_OF[moves] : {}),
      ...valuesOf(edges),
    ]),
    kinds,
    tiles: new Map([...tiles].map(([name, { line, value }]) => [name, { line, meaning: value }])),
    matches,
    ignored: all("ignore").flatMap((entry) =>
      wordsOf(entry).map((name) => ({ line: entry.source.line, pattern: unquoted(name) })),
    ),
    places: [...starts, ...all("goal")].flatMap(parsePlaces),
    declaresGoal:
      all("goal").length > 0 ||
      [...all("tile"), ...all("match")].some((it) => meaningIn(it) === "goal"),
    skipped: all("skip").flatMap(wordsOf).map(unquoted),
    legend: parseLegend(all("symbol"), kinds),
  };
}

/** The key of a line such as `air jumps: 1` has two words. */
function withWholeKey(entry: Entry): Entry {
  const key = [entry.key, ...entry.names].join(" ").toLowerCase();
  return key in PHYSICS_LINES ? { ...entry, key, names: [] } : entry;
}

function checkShape(entry: Entry): void {
  const damaged = entry.source.text.indexOf("\uFFFD");
  if (damaged >= 0) throw faultIn(entry, describeSymbol(entry.source.text, damaged));
  const example = WITH_NAMES[oneOf(entry, entry.key, HEADER_KEYS)];
  if (example !== undefined && entry.names.length === 0) {
    throw faultIn(entry, `expected a name after "${entry.key}", as in: ${example}`);
  }
  if (example === undefined && entry.names.length > 0 && entry.key !== "start") {
    throw faultIn(entry, `expected a colon right after "${entry.key}"`);
  }
}

interface Given<Value> {
  readonly line: number;
  readonly value: Value;
}

/** The value of each name in some entries. A name may be repeated, but not contradicted. */
function declared<Value>(
  entries: readonly Entry[],
  namesOf: (entry: Entry) => readonly string[],
  valueOf: (entry: Entry) => Value,
): Map<string, Given<Value>> {
  const given = new Map<string, Given<Value>>();
  for (const entry of entries) {
    const names = namesOf(entry);
    const value = valueOf(entry);
    for (const name of names) {
      const earlier = given.get(name);
      if (earlier && JSON.stringify(earlier.value) !== JSON.stringify(value)) {
        throw faultIn(entry, `line ${earlier.line} already gives ${quote(name)} another value`);
      }
      given.set(name, { line: entry.source.line, value });
    }
  }
  return given;
}

function valuesOf<Value>(given: ReadonlyMap<string, Given<Value>>): Map<string, Value> {
  return new Map([...given].map(([name, { value }]) => [name, value]));
}

function parsePoint(entry: Entry): Point {
  const cell = parseCell(entry.value);
  if (cell) return pointAt(cell);
  throw faultIn(
    entry,
    `expected a column and a row from 1, such as 3,12, not ${quote(entry.value)}`,
  );
}

function levelNames(entry: Entry): string[] {
  const [word, ...names] = wordsOf(entry);
  if (word?.toLowerCase() === "in" && names.length > 0) return names.map(unquoted);
  throw faultIn(entry, `expected a line like ${entry.key} in "level-1.tmx": 3,12`);
}

function parsePlaces(entry: Entry): Placed[] {
  const [mark, { line }] = [oneOf(entry, entry.key, ["start", "goal"]), entry.source];
  return levelNames(entry).map((pattern) => ({ line, pattern, mark, point: parsePoint(entry) }));
}

function tileNames(entry: Entry): string[] {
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

function parseMeaning(entry: Entry, kinds: readonly CellKind[]): Meaning {
  const [, first, not, name] = /^(\w+)\s+(not\s+)?(.+)$/i.exec(entry.value) ?? [
    entry.value,
    entry.value,
  ];
  const sort = FIXTURE_SORTS.find((it) => it === first.toLowerCase());
  if (sort && !kinds.some((kind) => kind.name === sort)) {
    if (!name)
      throw faultIn(
        entry,
        `expected a name after "${sort}", as in "${sort} red" or "${sort} {colour}"`,
      );
    if (not && sort !== "door") throw faultIn(entry, 'only a door can have "not"');
    return { sort, name: unquoted(name), label: "", ...(not && { isReversed: true }) };
  }
  if (/^spring\b/i.test(entry.value) && meaningNamed(kinds, entry.value) === undefined)
    throw faultIn(
      entry,
      'a spring needs "moves: platformer", and its take-off speed, as in "spring 500"',
    );
  const word = oneOf(entry, entry.value.replace(/\s+/g, " "), [
    ...meaningWords(kinds),
    ...FIXTURE_WORDS,
  ]);
  return meaningNamed(kinds, word) as Meaning;
}

/** The puzzle's kinds, and then the game's own. `one-way` is one of them if a line means it. */
function parseKinds(
  entries: readonly Entry[],
  tiles: readonly Entry[],
  isPlatformer: boolean,
): CellKind[] {
  const taken = [...meaningWords(CELL_KINDS), ...needWords(CELL_KINDS), "or"].filter(
    (word) => word !== "scenery",
  );
  const kindName = (entry: Entry, name: string): string => {
    if (/^[a-z][a-z\d_-]*$/i.test(name) && !taken.includes(name.toLowerCase())) {
      return name.toLowerCase();
    }
    throw faultIn(entry, `a kind's name is a new word, such as rope, not ${quote(name)}`);
  };
  const likes = valuesOf(
    declared(
      entries,
      (entry) => wordsOf(entry).map((name) => kindName(entry, name)),
      (entry) => oneOf(entry, entry.value, LIKES),
    ),
  );
  const tilesOf = (name: string): Entry[] => tiles.filter((it) => it.value.toLowerCase() === name);
  if (isPlatformer || tilesOf("one-way").length > 0) likes.set("one-way", "one-way");
  const parts = new Map(
    isPlatformer ? platformerKinds(tiles).filter(([name]) => !likes.has(name)) : [],
  );
  for (const [name, { like }] of parts) likes.set(name, like);
  if (likes.size > SPARE_SYMBOLS.length) {
    const message = `a game may have at most ${SPARE_SYMBOLS.length} kinds of its own`;
    throw faultIn([...tiles, ...entries].at(-1) as Entry, message);
  }
  const kinds: CellKind[] = [...CELL_KINDS];
  const isFree = (symbol: string): boolean =>
    /^[!-~]$/.test(symbol) &&
    !`${CELL_SYMBOLS}o|%.*xX$G?`.includes(symbol) &&
    kinds.every((kind) => kind.symbol !== symbol);
  for (const [name, like] of likes) {
    const symbols = [
      ...tilesOf(name).flatMap(({ key, names }) => (key === "tile" ? names : [])),
      ...(isPlatformer ? (parts.get(name)?.symbol ?? (name === "one-way" ? "-" : "")) : ""),
      ...SPARE_SYMBOLS,
    ];
    const symbol = symbols.find(isFree) as string;
    kinds.push({ ...ownKind(name, like, symbol), ...parts.get(name), symbol });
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
  const needs = new Map([...PUZZLE_LEGEND.needs, ...valuesOf(own)]);
  const passable = [...needs].filter(([, need]) => isPassable(kinds, need)).map(([it]) => it);
  return { needs, passable };
}
