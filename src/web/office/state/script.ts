/** A plan laid out for acting and for listing. */
import { type Action, route as routeOf, type Waypoint } from "../../../office/index.js";
import { type Chance, chanceOf } from "../../../office/rules/chance.js";
import type { OfficeMap } from "../../../office/rules/map.js";
import { indexOf } from "../../../office/rules/state.js";

/** How an action looks. Rules can be edited, so this goes by an action's shape, not its name. */
export type Gait =
  | "walk"
  | "crawl"
  | "jump"
  | "clamber"
  | "fall"
  | "climb"
  | "bend"
  | "punch"
  | "kick"
  | "stamp"
  | "charge";

export const GAIT_SECONDS: Readonly<Record<Gait, number>> = {
  walk: 0.22,
  crawl: 0.4,
  jump: 0.55,
  clamber: 0.6,
  fall: 0.13,
  climb: 0.3,
  bend: 0.3,
  punch: 0.8,
  kick: 0.8,
  stamp: 0.8,
  charge: 0.9,
};

export function gaitOf({ move: { dx, dy }, smashes, conditions, from, to }: Action): Gait {
  if (smashes.length > 0) {
    if (dx !== 0) return "charge";
    return smashes[0].dy < 0 ? "punch" : smashes[0].dy === 0 ? "kick" : "stamp";
  }
  if (dx === 0 && dy === 0) return "bend";
  if (dx === 0 && conditions.some(({ need }) => need === "ladder")) return "climb";
  if (dx === 0 && dy > 0) return "fall";
  if (dy < 0) return to === "crouching" ? "clamber" : "jump";
  if (from === "crouching") return "crawl";
  return Math.abs(dx) > 1 ? "jump" : "walk";
}

/** -1 for an action towards the left, 1 for the right, 0 for neither. */
export function sideOf({ move, smashes }: Action): number {
  return Math.sign(move.dx || (smashes[0]?.dx ?? 0));
}

/** Each array but `plan` has an entry for the start and one for the end of each action. */
export interface Script {
  readonly plan: readonly Action[];
  readonly route: readonly Waypoint[];
  readonly efforts: readonly number[];
  /** -1 or 1: the way that the escapee last turned. */
  readonly facings: readonly number[];
  /** For each cell that the plan smashes, the index of the action that does. */
  readonly smashedBy: ReadonlyMap<number, number>;
}

export function scriptOf(
  map: OfficeMap,
  actions: readonly Action[],
  plan: readonly Action[],
): Script {
  const route = routeOf(
    { map, actions, chance: 0 },
    plan.map(({ name }) => name),
  );
  const efforts = [0];
  const facings = [1];
  const smashedBy = new Map<number, number>();
  plan.forEach((action, step) => {
    efforts.push(efforts[step] + action.effort);
    facings.push(sideOf(action) || facings[step]);
    for (const cell of route[step + 1].smashed) smashedBy.set(indexOf(map, cell), step);
  });
  return { plan, route, efforts, facings, smashedBy };
}

export function chanceAfter({ plan }: Script, steps: number): Chance {
  return chanceOf(plan.slice(0, steps));
}
