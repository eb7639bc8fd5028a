/**
 * The needs of a game. A need is words joined by "or", and each word is a kind or a group of kinds.
 * A one-way kind is open or blocked by where it lies from the feet, so a game that has one gets two
 * more groups, and the engine needs to know nothing of directions.
 */
import type { Action, Condition, Need } from "../../rules/action.js";
import { CELL_KINDS, type CellKind } from "../../rules/cell-kinds.js";

export type Like = NonNullable<CellKind["like"]>;

/** What feet need of a cell that they come down into. */
export const OPEN_FROM_ABOVE = "open from above";
const BLOCKED_FROM_THE_SIDE = "blocked from the side";

/** The groups that a kind belongs to, by what it is like. */
const GROUPS: Readonly<Record<Like, readonly string[]>> = {
  empty: ["open"],
  solid: ["blocked"],
  ladder: ["open", "ladder"],
  "one-way": ["open", "blocked", "one-way"],
};

export const LIKES = Object.keys(GROUPS) as readonly Like[];

export function ownKind(name: string, like: Like, symbol: string): CellKind {
  return { name, symbol, description: name, meets: GROUPS[like], inPuzzle: false, like };
}

/** The words that a need may have. A rule cannot ask for a deadly cell. */
export function needWords(kinds: readonly CellKind[]): string[] {
  const words = kinds.flatMap(({ name, meets }) => (name === "deadly" ? [] : [name, ...meets]));
  return [...new Set(words)];
}

export function needOf(words: readonly string[]): Need {
  return [...new Set(words)].join(" or ");
}

function fits({ name, meets, like }: CellKind, need: Need): boolean {
  return need.split(" or ").some((word) => {
    if (word === OPEN_FROM_ABOVE) return meets.includes("open") && like !== "one-way";
    if (word === BLOCKED_FROM_THE_SIDE) return meets.includes("blocked") && like !== "one-way";
    return word === name || meets.includes(word);
  });
}

/** Whether a body may be in every cell that meets a need. */
export function isPassable(kinds: readonly CellKind[], need: Need): boolean {
  return kinds.every((kind) => !fits(kind, need) || kind.meets.includes("open"));
}

/** The actions with their final needs, and the kinds with a list of those that each meets. */
export function resolveNeeds(
  kinds: readonly CellKind[],
  drawn: readonly Action[],
): { kinds: readonly CellKind[]; actions: readonly Action[] } {
  const resolve = kinds.some(({ like }) => like === "one-way") ? withDirection : withoutDirection;
  const actions = drawn.map((action) => ({
    ...action,
    conditions: action.conditions.map((it) => ({ ...it, need: resolve(it) })),
  }));
  const needs = [...new Set(actions.flatMap(({ conditions }) => conditions.map((it) => it.need)))];
  const resolved = kinds.map((kind) => ({
    ...kind,
    meets: [...new Set([...kind.meets, ...needs.filter((need) => fits(kind, need))])],
  }));
  const isPuzzles = resolved.every((it, at) => it.meets.length === CELL_KINDS.at(at)?.meets.length);
  return { kinds: isPuzzles ? CELL_KINDS : resolved, actions };
}

/** A one-way cell is solid below the feet, and empty beside and above them. */
function withDirection({ dy, need }: Condition): Need {
  const [word, stricter] = dy > 0 ? ["open", OPEN_FROM_ABOVE] : ["blocked", BLOCKED_FROM_THE_SIDE];
  return needOf(need.split(" or ").map((it) => (it === word ? stricter : it)));
}

function withoutDirection({ need }: Condition): Need {
  return need === OPEN_FROM_ABOVE ? "open" : need;
}
