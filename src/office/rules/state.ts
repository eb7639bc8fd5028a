/** The rules of one step, written plainly. The search has its own, and this one checks it. */
import type { Action, Condition, Offset, Posture } from "./action.js";
import { kindMeets, EMPTY, SMASHABLE } from "./cell-kinds.js";
import { cellAt, isInside, type OfficeMap, type Point } from "./map.js";

export interface State {
  readonly feet: Point;
  readonly posture: Posture;
  /** Indices into the map's cells. */
  readonly smashed: ReadonlySet<number>;
}

/** Why an action cannot be taken. */
export type Obstacle =
  | { readonly kind: "escaped" }
  | { readonly kind: "posture" }
  | { readonly kind: "cell"; readonly cell: Point; readonly condition: Condition };

export function startState(map: OfficeMap): State {
  return { feet: map.start, posture: "standing", smashed: new Set() };
}

export function hasEscaped(map: OfficeMap, { feet }: State): boolean {
  return !isInside(map, feet);
}

export function shifted({ x, y }: Point, { dx, dy }: Offset): Point {
  return { x: x + dx, y: y + dy };
}

/** The index of a cell that is inside the map. */
export function indexOf({ width }: OfficeMap, { x, y }: Point): number {
  return y * width + x;
}

/** The kind of a cell, given what has been smashed. */
export function cellNow(map: OfficeMap, { smashed }: State, point: Point): number {
  const kind = cellAt(map, point);
  return kind === SMASHABLE && smashed.has(indexOf(map, point)) ? EMPTY : kind;
}

export function obstacleTo(map: OfficeMap, state: State, action: Action): Obstacle | undefined {
  if (hasEscaped(map, state)) return { kind: "escaped" };
  if (state.posture !== action.from) return { kind: "posture" };
  for (const condition of action.conditions) {
    const cell = shifted(state.feet, condition);
    if (!kindMeets(cellNow(map, state, cell), condition.need)) {
      return { kind: "cell", cell, condition };
    }
  }
  return undefined;
}

export function legalActions(map: OfficeMap, state: State, actions: readonly Action[]): Action[] {
  return actions.filter((action) => !obstacleTo(map, state, action));
}

/** The indices of the cells that a legal action smashes. */
export function cellsSmashedBy(map: OfficeMap, { feet }: State, action: Action): number[] {
  return action.smashes.map((offset) => indexOf(map, shifted(feet, offset)));
}

/** The state after a legal action. */
export function applyAction(map: OfficeMap, state: State, action: Action): State {
  const fresh = cellsSmashedBy(map, state, action);
  return {
    feet: shifted(state.feet, action.move),
    posture: action.to,
    smashed: fresh.length === 0 ? state.smashed : new Set([...state.smashed, ...fresh]),
  };
}
