/** A plan laid out for acting and for listing. */
import type { Action, Offset } from "../../../levels/rules/action.js";
import { kindMeets } from "../../../levels/rules/cell-kinds.js";
import { type Chance, chanceOf } from "../../../levels/rules/chance.js";
import type { Fixtures } from "../../../levels/rules/fixtures.js";
import { cellAt, type LevelMap, settingOf } from "../../../levels/rules/map.js";
import { replay } from "../../../levels/rules/replay.js";
import { applyAction, indexOf, startState } from "../../../levels/rules/state.js";
import { routeOf, type Waypoint } from "../../../levels/pictures/route.js";
import { FRAMES_A_SECOND, type Size } from "../../../levels/rules/platformer/physics.js";

/** How an action looks. Rules can be edited, so this goes by an action's shape, except for those of `moves:`. */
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

const GAIT_SECONDS: Readonly<Record<Gait, number>> = {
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

/** `isSmall` is for a hero of one cell, who walks upright although the rules call it crouching. */
export function gaitOf(action: Action, isSmall = false): Gait {
  const { move, smashes, conditions, from, to, family, flight } = action;
  const { dx, dy } = move;
  if (smashes.length > 0) {
    if (dx !== 0) return "charge";
    return smashes[0].dy < 0 ? "punch" : smashes[0].dy === 0 ? "kick" : "stamp";
  }
  if (flight && flight.index >= 0)
    return flight.skills.length > 0 ? "jump" : dy > 0 ? "fall" : "walk";
  if (flight) return flight.skills.includes("Climb") && dx === 0 ? "climb" : "walk";
  if (family !== undefined) return "jump";
  if (dx === 0 && dy === 0) return "bend";
  if (dx === 0 && conditions.some(({ need }) => need === "ladder")) return "climb";
  if (/^Walk (Up|Down)$/.test(action.name)) return "walk";
  if (dy > 0 && Math.abs(dx) <= 1) return "fall";
  if (dy < 0) return to === "crouching" && !isSmall ? "clamber" : "jump";
  if (from === "crouching" && !isSmall) return "crawl";
  return Math.abs(dx) > 1 ? "jump" : "walk";
}

/** Whether the hero never stands, and so is one cell tall. */
export function isSmallHero(map: LevelMap, actions: readonly Action[]): boolean {
  return (
    settingOf(map).posture === "crouching" &&
    actions.every(({ from, to }) => from === "standing" || to === "crouching")
  );
}

/** -1 for an action towards the left, 1 for the right, 0 for neither. */
export function sideOf(action: Action): number {
  return Math.sign(targetOf(action).dx);
}

/** The cell that an action leads to, or else the one that it smashes or uses. */
export function targetOf({ move, smashes, uses }: Action): Offset {
  return move.dx === 0 && move.dy === 0 ? (smashes.at(0) ?? uses?.at ?? move) : move;
}

/** Each array but `plan` and `gaits` has an entry for the start and one for the end of each action. */
export interface Script {
  readonly plan: readonly Action[];
  readonly gaits: readonly Gait[];
  readonly route: readonly Waypoint[];
  readonly efforts: readonly number[];
  /** -1 or 1: the way that the escapee last turned. */
  readonly facings: readonly number[];
  /** For each cell that the plan smashes, the index of the action that does. */
  readonly smashedBy: ReadonlyMap<number, number>;
  /** For each coin that the plan takes, the number of actions done by then. */
  readonly takenAfter: ReadonlyMap<number, number>;
  /** Empty in a level that has none. */
  readonly fixtures: readonly (Fixtures | undefined)[];
  /** Whether the plan ends the level. */
  readonly finishes: boolean;
  readonly isSmall: boolean;
  /** Upright, in cells. */
  readonly body: Size;
}

/** The plan must be legal. */
export function scriptOf(
  map: LevelMap,
  actions: readonly Action[],
  plan: readonly Action[],
): Script {
  const route = routeOf(map, plan);
  const isSmall = isSmallHero(map, actions);
  const efforts = [0];
  const facings = [1];
  const smashedBy = new Map<number, number>();
  const gaits = plan.map((action, step) => {
    efforts.push(efforts[step] + action.effort);
    facings.push(sideOf(action) || facings[step]);
    for (const cell of route[step + 1].smashed) smashedBy.set(indexOf(map, cell), step);
    const gait = gaitOf(action, isSmall);
    const isOnLadder = kindMeets(settingOf(map).kinds, cellAt(map, route[step + 1]), "ladder");
    return isSmall && isOnLadder && gait === "fall" ? "climb" : gait;
  });
  const takenAfter = new Map(
    route.flatMap(({ coins = [] }, step) =>
      coins.map((cell) => [indexOf(map, cell), step] as const),
    ),
  );
  const states = map.setting?.fixtures ? [startState(map)] : [];
  for (const [step, action] of states.length > 0 ? plan.entries() : [])
    states.push(applyAction(map, states[step], action));
  const fixtures = states.map((state) => state.fixtures);
  const physics = map.setting?.platformer?.physics;
  const body = physics
    ? {
        width: physics.body.width / physics.cell.width,
        height: physics.body.height / physics.cell.height,
      }
    : { width: 1, height: isSmall ? 1 : 2 };
  const finishes = replay(map, plan).escapes;
  return {
    plan,
    gaits,
    route,
    efforts,
    facings,
    smashedBy,
    takenAfter,
    fixtures,
    finishes,
    isSmall,
    body,
  };
}

/** At normal speed. A long jump takes longer. */
export function secondsFor({ gaits, route }: Script, step: number): number {
  const frames = route.at(step + 1)?.arc?.length;
  if (frames) return Math.max(frames / FRAMES_A_SECOND, GAIT_SECONDS.fall);
  const flight = route.at(step + 1)?.through?.length ?? 0;
  return Math.max(GAIT_SECONDS[gaits.at(step) ?? "walk"], flight * GAIT_SECONDS.fall * 0.75);
}

export function chanceAfter({ plan }: Script, steps: number): Chance {
  return chanceOf(plan.slice(0, steps));
}
