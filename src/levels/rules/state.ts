/** The rules of one step, written plainly. The search has its own, and this one checks it. */
import type { Action, Condition, Offset, Posture, Touch, Spot } from "./action.js";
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
import { cellAt, edgeAt, hasExit, isInside, type LevelMap, type Point, settingOf } from "./map.js";
import { blockOf, ON_TOP, picturesFor, trueSpot } from "./platformer/physics.js";
import { movesOf } from "./platformer/moves.js";

export interface State {
  readonly feet: Spot;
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
  /** The hero is in the air or on a wall, or the move is from another place. */
  | { readonly kind: "footing" }
  | { readonly kind: "death" }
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
  return (
    coinsLeft(map, state) === 0 &&
    (endsWithLastCoin || cellsThatFinish(map, state).some((it) => goals.has(it)))
  );
}

/** Those in which a goal counts: the feet's, or any of a platformer's body. */
export function cellsThatFinish(map: LevelMap, body: Body): number[] {
  return map.setting?.platformer ? cellsOfBody(map, body) : [indexOf(map, body.feet)];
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
  const platformer = map.setting?.platformer;
  if (platformer) return movesOf(platformer).ledges.cellsAt(feet);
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
  if (!uses || !fixtures || feet.perch === ON_TOP) return -1;
  const physics = map.setting?.platformer?.physics;
  const { width, height, left } = physics ? blockOf(physics) : { width: 1, height: 1, left: 0 };
  const usable = uses.sort === "lock" ? fixtures.locks : fixtures.switches;
  const wraps = settingOf(map).edges.left === "wrap";
  /** Beside a tall body, the lowest cell that has something to use. */
  const cellBy = ({ dx, dy }: Offset): number => {
    const x = feet.x + (dx && (dx < 0 ? -1 - left : width - left));
    for (let up = 0; up < (dx ? height : 1); up++) {
      const cell = {
        x: wraps ? (x + map.width) % map.width : x,
        y: feet.y - up + (dy < 0 ? -height : dy),
      };
      if (isInside(map, cell) && usable.has(indexOf(map, cell))) return indexOf(map, cell);
    }
    return -1;
  };
  const list = uses.sort === "link" ? fixtures.links : fixtures.switches;
  let own = indexOf(map, feet);
  for (let at = 0; at < width && !list.has(own); at++) own = indexOf(map, feet) - left + at;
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
export function feetAfter(map: LevelMap, feet: Spot, action: Action): Spot {
  const { move, uses, flight } = action;
  if (!uses)
    return flight?.perch ? { ...shifted(feet, move), perch: flight.perch } : shifted(feet, move);
  const { fixtures, platformer } = settingOf(map);
  const link =
    uses.sort === "link" && fixtures?.links.get(cellUsed(map, { feet, fixtures }, action));
  if (!link) return feet;
  return platformer
    ? movesOf(platformer).ledges.fitted(pointOf(map, link.to))
    : pointOf(map, link.to);
}

/** What a legal action comes to. */
export interface Outcome {
  readonly feet: Spot;
  /** The cells whose coins and items it takes, if they are still there. */
  readonly touched: readonly number[];
  /** The touch of a flight that ends the level, where the feet are then said to be. */
  readonly finish?: Touch;
}

export function outcomeOf(
  map: LevelMap,
  state: Pick<State, "feet" | "taken">,
  action: Action,
): Outcome {
  const setting = settingOf(map);
  const touched: number[] = [];
  let left = setting.coins.size - state.taken.size;
  for (const touch of action.flight?.touches ?? []) {
    const cell = isInside(map, touch) ? indexOf(map, touch) : -1;
    if (setting.coins.has(cell) && !state.taken.has(cell) && !touched.includes(cell)) left--;
    if (cell >= 0) touched.push(cell);
    if (
      left === 0 &&
      (cell < 0 ? hasExit(setting) : setting.endsWithLastCoin || setting.goals.has(cell))
    )
      return { feet: { x: touch.x, y: touch.y }, touched, finish: touch };
  }
  const feet = feetAfter(map, state.feet, action);
  touched.push(...cellsOfBody(map, { feet, posture: action.to }));
  return { feet, touched };
}

/** What the body asks of the cells at a link's other end. */
export function roomFor({ setting }: LevelMap, posture: Posture): Condition[] {
  const physics = setting?.platformer?.physics;
  const { width, height, left } = physics
    ? blockOf(physics)
    : { width: 1, height: posture === "standing" ? 2 : 1, left: 0 };
  return Array.from({ length: width * height }, (_, at) => ({
    dx: (at % width) - left,
    dy: 0 - Math.floor(at / width),
    need: "open",
  }));
}

export function obstacleTo(map: LevelMap, state: State, action: Action): Obstacle | undefined {
  return unmetNeed(map, state, action) ?? barredEdge(map, state, action);
}

/**
 * What a hero stands on or hangs from in a game: each need, of the feet's cell or the one below, that
 * thin air does not meet. A game with none has no gravity.
 */
export function supportsOf(map: LevelMap, actions: readonly Action[]): Condition[] {
  const { kinds, platformer } = settingOf(map);
  if (platformer) return [{ dx: 0, dy: 1, need: "blocked" }];
  const isSupport = ({ dx, dy, need }: Condition): boolean =>
    dx === 0 && (dy === 0 || dy === 1) && !kindMeets(kinds, EMPTY, need);
  const all = actions.flatMap(({ conditions }) => conditions.filter(isSupport));
  return [...new Map(all.map((it) => [`${it.dy} ${it.need}`, it])).values()];
}

/** Whether the hero can stay in a state, and is not falling. */
export function stands(map: LevelMap, state: State, supports: readonly Condition[]): boolean {
  const { kinds, platformer } = settingOf(map);
  if (platformer) {
    const { ledges } = movesOf(platformer);
    const { x, y, perch } = trueSpot(state.feet);
    const isBlocked = (column: number): boolean =>
      kindMeets(kinds, cellNow(map, state, { x: column, y: y + 1 }), "blocked");
    return !perch && (ledges.footingAt(x, y) !== undefined || ledges.columnsAt(x).some(isBlocked));
  }
  const holds = (it: Condition): boolean =>
    kindMeets(kinds, cellNow(map, state, shifted(state.feet, it)), it.need);
  return supports.length === 0 || supports.some(holds);
}

/** The items that an action needs. */
export function needsOf({ needs, flight }: Pick<Action, "needs" | "flight">): readonly string[] {
  return flight?.needs ?? (needs === undefined ? [] : [needs]);
}

function unmetNeed(map: LevelMap, state: State, action: Action): Obstacle | undefined {
  if (hasEscaped(map, state)) return { kind: "escaped" };
  if (state.posture !== action.from) return { kind: "posture" };
  const { uses, flight } = action;
  const [feet, from] = [state.feet, flight?.from];
  if (
    from ? from.x !== feet.x || from.y !== feet.y || from.perch !== feet.perch : feet.perch && !uses
  )
    return { kind: "footing" };
  const lacking = needsOf(action).find((it) => !isActive(state.fixtures, it));
  if (lacking !== undefined) return { kind: "item", name: lacking };
  if (!uses) return unmetCondition(map, state, action.conditions);
  const cell = cellUsed(map, state, action);
  if (cell < 0) return { kind: "fixture", sort: uses.sort };
  if (uses.sort === "link")
    return unmetCondition(
      map,
      { ...state, feet: feetAfter(map, state.feet, action) },
      roomFor(map, action.to),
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

function barredEdge(map: LevelMap, state: State, action: Action): Obstacle | undefined {
  if (action.flight)
    return action.flight.lands || outcomeOf(map, state, action).finish
      ? undefined
      : { kind: "death" };
  const cell = shifted(state.feet, action.move);
  if (isInside(map, cell)) return undefined;
  if (edgeAt(map, cell, state.feet) !== "exit") return { kind: "edge", cell };
  return coinsLeft(map, state) > 0 ? { kind: "coins", cell } : undefined;
}

/** What the hero might do at a place: the game's actions, and a platformer's moves with the skills among those. */
export function actionsAt(
  map: LevelMap,
  actions: readonly Action[],
  feet: Spot,
): readonly Action[] {
  const platformer = map.setting?.platformer;
  if (!platformer) return actions;
  const skills = actions.flatMap(({ isSkill, name }) => (isSkill ? name : []));
  const moves = movesOf(platformer)
    .from(feet)
    .filter(({ flight }) => flight?.skills.every((it) => skills.includes(it)));
  return [...moves, ...picturesFor(platformer.physics, actions).filter(({ isSkill }) => !isSkill)];
}

/** One action for each name that is legal. */
export function legalActions(map: LevelMap, state: State, actions: readonly Action[]): Action[] {
  const legal = actionsAt(map, actions, state.feet).filter(
    (action) => !obstacleTo(map, state, action),
  );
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
  const { feet, touched } = outcomeOf(map, state, action);
  const { coins } = settingOf(map);
  return {
    feet,
    posture: action.to,
    smashed: plus(state.smashed, cellsSmashedBy(map, state, action)),
    taken: plus(
      state.taken,
      touched.filter((it) => coins.has(it)),
    ),
    fixtures: fixturesAfter(map, state, action, touched),
  };
}

export function fixturesAfter(
  map: LevelMap,
  state: State,
  action: Action,
  touched: readonly number[],
): Fixtures | undefined {
  const { fixtures } = state;
  if (!fixtures) return undefined;
  const cell = cellUsed(map, state, action);
  if (action.uses?.sort === "lock")
    return afterUnlocking(fixtures, fixtures.locks.get(cell) as Lock);
  if (action.uses?.sort === "switch")
    return afterPressing(fixtures, fixtures.switches.get(cell) ?? []);
  return afterTaking(fixtures, [...new Set(touched)]);
}
