/** The one table of cell kinds. A map stores each cell as its kind's index in this table. */
import type { Need } from "./action.js";

interface CellKind {
  readonly name: string;
  /** Its character in a map. */
  readonly symbol: string;
  /** How a message ends "the cell is ...". */
  readonly description: string;
  /** The needs of a rule that a cell of this kind meets. A smashed cell is empty. */
  readonly meets: readonly Need[];
}

/** Add new kinds at the end: the generators draw a kind by its index. */
export const CELL_KINDS = [
  { name: "empty", symbol: " ", description: "empty", meets: ["open"] },
  { name: "solid", symbol: "#", description: "solid", meets: ["blocked"] },
  { name: "smashable", symbol: "!", description: "smashable", meets: ["blocked", "smashable"] },
  { name: "ladder", symbol: "=", description: "a ladder", meets: ["open", "ladder"] },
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

/** The symbol of each kind, indexed by kind. */
export const CELL_SYMBOLS = CELL_KINDS.map(({ symbol }) => symbol).join("");

/** A record's values, indexed by kind. */
export function byKind<Value>(record: Readonly<Record<KindName, Value>>): Value[] {
  return CELL_KINDS.map(({ name }) => record[name]);
}

export function kindMeets(kind: number, need: Need): boolean {
  const { meets }: CellKind = CELL_KINDS[kind];
  return meets.includes(need);
}

/** Whether a cell that starts as this kind can meet a need, either whole or once smashed. */
export function kindMayMeet(kind: number, need: Need): boolean {
  return kindMeets(kind, need) || (kind === SMASHABLE && kindMeets(EMPTY, need));
}
