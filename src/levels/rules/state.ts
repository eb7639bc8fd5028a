/** The rules of one step, written plainly. The search has its own, and this one checks it. */
import type { Action, Condition, Offset, Posture } from "./action.js";
import { EMPTY, kindMeets, SMASHABLE, SOLID } from "./cell-kinds.js";
import {
  afterPressing,
  afterTaking,
  afterUnlocking,
  type Fixtures,
  isActive,
  isShut,
  type Lock,
  SIDES_OF_A_CELL,
} from "./fixtures.js";
import { cellAt, edgeAt, isInside, type LevelMap, type Point, settingOf } from "./map.js";

export interface State {
  readonly feet: Point;
  readonly posture: Posture;
  /** Indices into the map's cells. */
  readonly smashed: ReadonlySet<number>;
  /** The cells whose coins have been taken. */
  readonly taken: ReadonlySet<number>;
  readonly fixtures?: Fixtures;
}

/** Why an action cannot be taken. */
export type Obstacle =
  | { readonly kind: "escaped" }
  | { readonly kind: "posture" }
  /** It needs an item of this name, or a switch. */
  | { readonly kind: "item"; readonly name: string }
  /** There is nothing there to use. */
  | { readonly kind: "fixture"; readonly sort: string }
  | { readonly kind: "cell"; readonly cell: Point; readonly condition: Condition }
  /** The feet would end beyond an edge that is no exit. */
  | { readonly kind: "edge"; readonly cell: Point }
  /** The feet would end beyond an exit while a coin is left. */
  | { readonly kind: "coins"; readonly cell: Point };

export function startState(map: LevelMap): State {
  const [feet, { posture, fixtures }] = [map.start, settingOf(map)];
  const taken = new Set(coinsTouched(map, { feet, posture }));
  const rest = fixtures && afterTaking(fixtures, cellsOfBody(map, { feet, posture }));
  return { feet, posture, smashed: new Set(), taken, fixtures: rest };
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

/** The cells of the map that join a cell side to side. */
export function cellsBeside(map: LevelMap, cell: number): number[] {
  return Object.values(SIDES_OF_A_CELL)
    .map((side) => shifted(pointOf(map, cell), side))
    .flatMap((point) => (isInside(map, point) ? indexOf(map, point) : []));
}

type Body = Pick<State, "feet" | "posture">;

export function cellsOfBody(map: LevelMap, { feet, posture }: Body): number[] {
  if (!isInside(map, feet)) return [];
  const cell = indexOf(map, feet);
  return posture === "standing" ? [cell, cell - map.width] : [cell];
}

/** The cells of the body that hold a coin at the start of the level. */
export function coinsTouched(map: LevelMap, body: Body): number[] {
  const { coins } = settingOf(map);
  return coins.size === 0 ? [] : cellsOfBody(map, body).filter((it) => coins.has(it));
}

/** The kind of a cell, given what has been smashed and what is shut. */
export function cellNow(map: LevelMap, { feet, smashed, fixtures }: State, point: Point): number {
  const kind = cellAt(map, point, feet);
  if (fixtures && isInside(map, point) && isShut(fixtures, indexOf(map, point))) return SOLID;
  return kind === SMASHABLE && smashed.has(indexOf(map, point)) ? EMPTY : kind;
}

/**
 * The cell of the lock, switch or link that an action would use, or -1. `Press` takes the first switch
 * in reach, and each other one is pressed by naming its side.
 */
export function cellUsed(
  map: LevelMap,
  { feet, fixtures }: Pick<State, "feet" | "fixtures">,
  { uses }: Action,
): number {
  if (!uses || !fixtures) return -1;
  const cellBy = (offset: Offset): number =>
    isInside(map, shifted(feet, offset)) ? indexOf(map, shifted(feet, offset)) : -1;
  const own = indexOf(map, feet);
  const named = uses.at ? cellBy(uses.at) : own;
  if (uses.sort !== "switch")
    return (uses.sort === "lock" ? fixtures.locks : fixtures.links).has(named) ? named : -1;
  const [first = -1, ...others] = [own, ...Object.values(SIDES_OF_A_CELL).map(cellBy)].filter(
    (cell) =>
      fixtures.switches.has(cell) &&
      (cell === own || kindMeets(settingOf(map).kinds, map.cells[cell], "blocked")),
  );
  return uses.at ? (others.includes(named) ? named : -1) : first;
}

/** Where a legal action takes the feet. */
export function feetAfter(map: LevelMap, feet: Point, { move, uses }: Action): Point {
  const link = uses?.sort === "link" && map.setting?.fixtures?.links.get(indexOf(map, feet));
  return link ? pointOf(map, link.to) : shifted(feet, move);
}

/** What the body asks of the cells at a link's other end. */
export function roomFor(posture: Posture): Condition[] {
  return (posture === "standing" ? [0, -1] : [0]).map((dy) => ({ dx: 0, dy, need: "open" }));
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
  const { needs, uses } = action;
  if (needs !== undefined && !isActive(state.fixtures, needs)) return { kind: "item", name: needs };
  if (!uses) return unmetCondition(map, state, action.conditions);
  const cell = cellUsed(map, state, action);
  if (cell < 0) return { kind: "fixture", sort: uses.sort };
  if (uses.sort === "link")
    return unmetCondition(
      map,
      { ...state, feet: feetAfter(map, state.feet, action) },
      roomFor(action.to),
    );
  const name = uses.sort === "lock" ? state.fixtures?.locks.get(cell)?.name : undefined;
  return name === undefined || state.fixtures?.held.get(name) ? undefined : { kind: "item", name };
}

function unmetCondition(
  map: LevelMap,
  state: State,
  conditions: readonly Condition[],
): Obstacle | undefined {
  const { kinds } = settingOf(map);
  for (const condition of conditions) {
    const cell = shifted(state.feet, condition);
    if (!kindMeets(kinds, cellNow(map, state, cell), condition.need))
      return { kind: "cell", cell, condition };
  }
  return undefined;
}

function barredEdge(map: LevelMap, state: State, { move }: Action): Obstacle | undefined {
  const cell = shifted(state.feet, move);
  if (isInside(map, cell)) return undefined;
  if (edgeAt(map, cell, state.feet) !== "exit") return { kind: "edge", cell };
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
  const [feet, posture] = [feetAfter(map, state.feet, action), action.to];
  return {
    feet,
    posture,
    smashed: plus(state.smashed, cellsSmashedBy(map, state, action)),
    taken: plus(state.taken, coinsTouched(map, { feet, posture })),
    fixtures: fixturesAfter(map, state, action),
  };
}

export function fixturesAfter(map: LevelMap, state: State, action: Action): Fixtures | undefined {
  const { fixtures } = state;
  if (!fixtures) return undefined;
  const cell = cellUsed(map, state, action);
  if (action.uses?.sort === "lock")
    return afterUnlocking(fixtures, fixtures.locks.get(cell) as Lock);
  if (action.uses?.sort === "switch")
    return afterPressing(fixtures, fixtures.switches.get(cell) ?? []);
  return afterTaking(
    fixtures,
    cellsOfBody(map, { feet: feetAfter(map, state.feet, action), posture: action.to }),
  );
}
