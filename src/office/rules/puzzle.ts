import type { Action } from "./action.js";
import { EMPTY } from "./cell-kinds.js";
import { chanceOf, meets } from "./chance.js";
import { type OfficeMap, settingOf } from "./map.js";
import type { State } from "./state.js";

/** Everything that decides an answer. */
export interface Puzzle {
  readonly map: OfficeMap;
  readonly actions: readonly Action[];
  /** The least chance of success that a plan may have: a whole percentage from 0 to 100. */
  readonly chance: number;
  /** Actions made before the start of `map`. Their chance counts toward P, and their effort does not. */
  readonly after?: readonly Action[];
}

/** Whether a plan, with the actions made before it, meets the least chance. */
export function isSafeEnough({ chance, after = [] }: Puzzle, plan: readonly Action[]): boolean {
  return meets(chanceOf([...after, ...plan]), chance);
}

/** What is left of a level in a state, as a level that starts there. */
export function mapFrom(map: OfficeMap, { feet, posture, smashed, taken }: State): OfficeMap {
  const setting = settingOf(map);
  const cells = smashed.size === 0 ? map.cells : map.cells.slice();
  for (const cell of smashed) cells[cell] = EMPTY;
  const coins = new Set([...setting.coins].filter((cell) => !taken.has(cell)));
  return { ...map, cells, start: feet, setting: { ...setting, posture, coins } };
}
