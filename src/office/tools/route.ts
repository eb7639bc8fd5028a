/** Where a plan goes and what it smashes. */
import type { Action, Posture } from "../rules/action.js";
import { isInside, type OfficeMap, type Point } from "../rules/map.js";
import { indexOf, shifted, startState } from "../rules/state.js";
import { type Glyph, marked, type Scene, sceneOf } from "./picture.js";

/** The escapee at the start or after an action. */
export interface Waypoint extends Point {
  readonly posture: Posture;
  /** What the action that led here smashed. */
  readonly smashed: readonly Point[];
}

export const ROUTE_LEGEND = "o| start   * route   x smashed   X smashed, and on the route";

/** The start, and then one waypoint for each action. The plan must be legal. */
export function routeOf(map: OfficeMap, plan: readonly Action[]): Waypoint[] {
  const route: Waypoint[] = [{ ...map.start, posture: "standing", smashed: [] }];
  for (const [step, { move, to, smashes }] of plan.entries()) {
    const from = route[step];
    const smashed = smashes.map((offset) => shifted(from, offset));
    route.push({ ...shifted(from, move), posture: to, smashed });
  }
  return route;
}

/** The map, marked with each cell that the feet visit and each cell that is smashed. */
export function routeScene(map: OfficeMap, route: readonly Waypoint[]): Scene {
  const indices = (points: readonly Point[]): Set<number> =>
    new Set(points.filter((point) => isInside(map, point)).map((point) => indexOf(map, point)));
  const trodden = indices(route);
  const smashed = indices(route.flatMap((waypoint) => waypoint.smashed));
  const mark = (index: number, under: Glyph): Glyph => {
    if (!trodden.has(index)) return under;
    return smashed.has(index) ? { symbol: "X", ink: "smashed" } : { symbol: "*", ink: "route" };
  };
  return marked(map, sceneOf(map, { ...startState(map), smashed }), mark);
}
