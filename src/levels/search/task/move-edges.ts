/** Grounds the moves of a platformer. */
import type { Action, Flight, Touch } from "../../rules/action.js";
import { hasExit, isInside, type LevelMap, settingOf, type Spot } from "../../rules/map.js";
import { movesOf } from "../../rules/platformer/moves.js";
import { MOST_EFFORT } from "../../rules/platformer/ways.js";
import { IN_THE_AIR } from "../../rules/platformer/physics.js";
import { feetAfter, indexOf } from "../../rules/state.js";
import type { Work } from "../work.js";

/** The searches price an edge by a table of actions, in which these stand for the moves of each effort. */
export const MOVE_EFFORTS: readonly Action[] = Array.from(
  { length: MOST_EFFORT + 1 },
  (_, effort) => ({
    name: "move",
    effort,
    chance: 100,
    from: "crouching",
    to: "crouching",
    move: { dx: 0, dy: 0 },
    conditions: [],
    smashes: [],
  }),
);

/** A stretch of a flight: the cells that it touches, and whether the level can end right after them. */
export interface Leg {
  readonly cells: number[];
  readonly finishes: boolean;
}

/** A flight, cut after its last touch that can end the level. More coins are taken by then than at any other. */
export function legsOf(map: LevelMap, { touches }: Flight): Leg[] {
  const setting = settingOf(map);
  const canEnd = (touch: Touch): boolean =>
    isInside(map, touch)
      ? (setting.endsWithLastCoin ? setting.coins : setting.goals).has(indexOf(map, touch))
      : hasExit(setting);
  const cut = touches.findLastIndex(canEnd) + 1;
  return [touches.slice(0, cut), touches.slice(cut)].flatMap((part, at) =>
    part.length > 0
      ? {
          cells: part.filter((it) => isInside(map, it)).map((it) => indexOf(map, it)),
          finishes: at === 0,
        }
      : [],
  );
}

/** Where a place within a flight is said to be: where that lands, or else in the air above its take-off. */
export function spotOfLeg(map: LevelMap, feet: Spot, move: Action): Spot {
  return move.flight?.lands ? feetAfter(map, feet, move) : { ...feet, perch: IN_THE_AIR };
}

/** Grounding a place cannot pause, so a search first makes a platformer's moves, in slices. */
export function* prepareMoves({ setting, start }: LevelMap): Work {
  if (setting?.platformer) yield* movesOf(setting.platformer).prepare(start);
}
