/** The rules of one step, written plainly. The search has its own, and this one checks it. */
import type { Action, Condition, Offset, Posture } from "./action.js";
import { EMPTY, kindMeets, SMASHABLE } from "./cell-kinds.js";
import { cellAt, edgeAt, isInside, type LevelMap, type Point, settingOf } from "./map.js";

export interface State {
  readonly feet: Point;
  readonly posture: Posture;
  /** Indices into the map's cells. */
  readonly smashed: ReadonlySet<number>;
  /** The cells whose coins have been taken. */
  readonly taken: ReadonlySet<number>;
}

/** Why an action cannot be taken. */
export type Obstacle =
  | { readonly kind: "escaped" }
  | { readonly kind: "posture" }
  | { readonly kind: "cell"; readonly cell: Point; readonly condition: Condition }
  /** The feet would end beyond an edge that is no exit. */
  | { readonly kind: "edge"; readonly cell: Point }
  /** The feet would end beyond an exit while a coin is left. */
  | { readonly kind: "coins"; readonly cell: Point };

export function startState(map: LevelMap): State {
  const [feet, { posture }] = [map.start, settingOf(map)];
  return {
    feet,
    posture,
    smashed: new Set(),
    taken: new Set(coinsTouched(map, { feet, posture })),
  };
}

export function coinsLeft(map: LevelMap, { taken }: State): number {
  return settingOf(map).coins.size - taken.size;
}

/** Whether the plan has ended: beyond an exit, in a goal with no coin left, or with the last coin. */
export function hasEscaped(map: LevelMap, state: State): boolean {
  if (!isInside(map, state.feet)) return true;
  const { goals, endsWithLastCoin } = settingOf(map);
  return coinsLeft(map, state) === 0 && (endsWithLastCoin || goals.has(indexOf(map, state.feet)));
}

export function shifted({ x, y }: Point, { dx, dy }: Offset): Point {
  return { x: x + dx, y: y + dy };
}

/** The index of a cell that is inside the map. */
export function indexOf({ width }: LevelMap, { x, y }: Point): number {
  return y * width + x;
}

export function pointOf({ width }: LevelMap, index: number): Point {
  return { x: index % width, y: Math.floor(index / width) };
}

/** The cells of the body that hold a coin at the start of the level. */
export function coinsTouched(
  map: LevelMap,
  { feet, posture }: Pick<State, "feet" | "posture">,
): number[] {
  const { coins } = settingOf(map);
  if (coins.size === 0 || !isInside(map, feet)) return [];
  const cell = indexOf(map, feet);
  return (posture === "standing" ? [cell, cell - map.width] : [cell]).filter((it) => coins.has(it));
}

/** The kind of a cell, given what has been smashed. */
export function cellNow(map: LevelMap, { smashed }: State, point: Point): number {
  const kind = cellAt(map, point);
  return kind === SMASHABLE && smashed.has(indexOf(map, point)) ? EMPTY : kind;
}

export function obstacleTo(map: LevelMap, state: State, action: Action): Obstacle | undefined {
  return unmetNeed(map, state, action) ?? barredEdge(map, state, action);
}

/**
 * What a hero stands on or hangs from in a game: each need, of the feet's cell or the one below, that
 * thin air does not meet. A game with none has no gravity.
 */
export function supportsOf(map: LevelMap, actions: readonly Action[]): Condition[] {
  const { kinds } = settingOf(map);
  const isSupport = ({ dx, dy, need }: Condition): boolean =>
    dx === 0 && (dy === 0 || dy === 1) && !kindMeets(kinds, EMPTY, need);
  const all = actions.flatMap(({ conditions }) => conditions.filter(isSupport));
  return [...new Map(all.map((it) => [`${it.dy} ${it.need}`, it])).values()];
}

/** Whether the hero can stay in a state, and is not falling. */
export function stands(map: LevelMap, state: State, supports: readonly Condition[]): boolean {
  const { kinds } = settingOf(map);
  const holds = (it: Condition): boolean =>
    kindMeets(kinds, cellNow(map, state, shifted(state.feet, it)), it.need);
  return supports.length === 0 || supports.some(holds);
}

function unmetNeed(map: LevelMap, state: State, action: Action): Obstacle | undefined {
  if (hasEscaped(map, state)) return { kind: "escaped" };
  if (state.posture !== action.from) return { kind: "posture" };
  const { kinds } = settingOf(map);
  for (const condition of action.conditions) {
    const cell = shifted(state.feet, condition);
    if (!kindMeets(kinds, cellNow(map, state, cell), condition.need))
      return { kind: "cell", cell, condition };
  }
  return undefined;
}

function barredEdge(map: LevelMap, state: State, { move }: Action): Obstacle | undefined {
  const cell = shifted(state.feet, move);
  if (isInside(map, cell)) return undefined;
  if (edgeAt(map, cell) !== "exit") return { kind: "edge", cell };
  return coinsLeft(map, state) > 0 ? { kind: "coins", cell } : undefined;
}

/** One action for each name that is legal. */
export function legalActions(map: LevelMap, state: State, actions: readonly Action[]): Action[] {
  const legal = actions.filter((action) => !obstacleTo(map, state, action));
  return legal.filter(({ name }, index) => name !== legal[index - 1]?.name);
}

/** The indices of the cells that a legal action smashes. */
export function cellsSmashedBy(map: LevelMap, { feet }: State, action: Action): number[] {
  return action.smashes.map((offset) => indexOf(map, shifted(feet, offset)));
}

/** The state after a legal action. */
export function applyAction(map: LevelMap, state: State, action: Action): State {
  const plus = (set: ReadonlySet<number>, more: number[]): ReadonlySet<number> =>
    more.length === 0 ? set : new Set([...set, ...more]);
  const [feet, posture] = [shifted(state.feet, action.move), action.to];
  return {
    feet,
    posture,
    smashed: plus(state.smashed, cellsSmashedBy(map, state, action)),
    taken: plus(state.taken, coinsTouched(map, { feet, posture })),
  };
}
