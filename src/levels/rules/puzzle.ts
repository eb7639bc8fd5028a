import type { Action } from "./action.js";
import { EMPTY } from "./cell-kinds.js";
import { type Chance, chanceOfUses, usesOf } from "./chance.js";
import { type LevelMap, settingOf } from "./map.js";
import type { State } from "./state.js";

/** All that still matters of some actions. Its size does not grow with their number. */
export interface Past {
  readonly steps: number;
  /** How many had each percentage. */
  readonly uses: ReadonlyMap<number, number>;
}

/** Everything that decides an answer. */
export interface Puzzle {
  readonly map: LevelMap;
  readonly actions: readonly Action[];
  /** The least chance of success that a plan may have: a whole percentage from 0 to 100. */
  readonly chance: number;
  /** The actions made before the start of `map`. Their chance counts toward P, and their effort does not. */
  readonly past?: Past;
}

/** A puzzle's past, followed by a plan. */
export function pastWith({ past }: Puzzle, plan: readonly Action[]): Past {
  return { steps: (past?.steps ?? 0) + plan.length, uses: usesOf(plan, past?.uses) };
}

/** The chance of a plan together with the actions made before it. */
export function wholeChance(puzzle: Puzzle, plan: readonly Action[] = []): Chance {
  return chanceOfUses(pastWith(puzzle, plan).uses);
}

/** What is left of a level in a state, as a level that starts there. */
export function mapFrom(
  map: LevelMap,
  { feet, posture, smashed, taken, fixtures }: State,
): LevelMap {
  const setting = settingOf(map);
  const cells = smashed.size === 0 ? map.cells : map.cells.slice();
  for (const cell of smashed) cells[cell] = EMPTY;
  const coins =
    taken.size === 0
      ? setting.coins
      : new Set([...setting.coins].filter((cell) => !taken.has(cell)));
  return { ...map, cells, start: feet, setting: { ...setting, posture, coins, fixtures } };
}
