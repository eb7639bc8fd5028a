/** The one table of cell kinds. A map stores each cell as its kind's index in this table. */
import type { Need } from "./action.js";

export interface CellKind {
  readonly name: string;
  /** Its character in a picture, and in a map of the puzzle. */
  readonly symbol: string;
  /** How a message ends "the cell is ...". */
  readonly description: string;
  /** The needs of a rule that a cell of this kind meets. A smashed cell is empty. */
  readonly meets: readonly Need[];
  /** False if only other games have it, so that its symbol is an error in a map of the puzzle. */
  readonly inPuzzle?: false;
  /** For a game's own kind, what it was declared to be like. */
  readonly like?: "empty" | "solid" | "ladder" | "one-way";
  /** For the kinds that a platformer adds. */
  readonly part?: "lift" | "slope" | "spring";
  /** A spring's, in pixels a second. */
  readonly speed?: number;
}

/** Add new kinds at the end: the generators draw a kind by its index. */
export const CELL_KINDS = [
  { name: "empty", symbol: " ", description: "empty", meets: ["open"] },
  { name: "solid", symbol: "#", description: "solid", meets: ["blocked"] },
  { name: "smashable", symbol: "!", description: "smashable", meets: ["blocked", "smashable"] },
  { name: "ladder", symbol: "=", description: "a ladder", meets: ["open", "ladder"] },
  { name: "deadly", symbol: "^", description: "deadly", meets: [], inPuzzle: false },
] as const satisfies readonly CellKind[];

/** Whatever differs by kind elsewhere is a `Record` of these, so a new kind cannot be missed. */
export type KindName = (typeof CELL_KINDS)[number]["name"];

export function kindNamed(name: KindName): number {
  return CELL_KINDS.findIndex((kind) => kind.name === name);
}

export const EMPTY = kindNamed("empty");
export const SOLID = kindNamed("solid");
export const SMASHABLE = kindNamed("smashable");
export const LADDER = kindNamed("ladder");
export const DEADLY = kindNamed("deadly");

/** The symbol of each kind, indexed by kind. */
export const CELL_SYMBOLS = CELL_KINDS.map(({ symbol }) => symbol).join("");

/** The symbols that a map of the puzzle may hold. */
export const PUZZLE_SYMBOLS = CELL_KINDS.map((kind: CellKind) =>
  kind.inPuzzle === false ? "" : kind.symbol,
).join("");

/** A record's values, indexed by kind. */
export function byKind<Value>(record: Readonly<Record<KindName, Value>>): Value[] {
  return CELL_KINDS.map(({ name }) => record[name]);
}

/** `kinds` is `CELL_KINDS`, or a game's longer table. */
export function kindMeets(kinds: readonly CellKind[], kind: number, need: Need): boolean {
  return kinds[kind].meets.includes(need);
}

/** Whether a cell that starts as this kind can meet a need, either whole or once smashed. */
export function kindMayMeet(kinds: readonly CellKind[], kind: number, need: Need): boolean {
  return kindMeets(kinds, kind, need) || (kind === SMASHABLE && kindMeets(kinds, EMPTY, need));
}
