import type { Action } from "./action.js";
import type { OfficeMap } from "./map.js";

/** Everything that decides an answer. */
export interface Puzzle {
  readonly map: OfficeMap;
  readonly actions: readonly Action[];
  /** The least chance of success that a plan may have: a whole percentage from 0 to 100. */
  readonly chance: number;
}
