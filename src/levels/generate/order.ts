import type { Random } from "../../base/random.js";
import type { Action } from "../rules/action.js";
import type { SearchOptions } from "../search/search.js";

export interface EffortRange {
  readonly least: number;
  readonly most: number;
}

/** A request for a map with its defaults filled in, as each family's generator gets it. */
export interface Order {
  readonly width: number;
  readonly height: number;
  readonly chance: number;
  readonly actions: readonly Action[];
  readonly effort: EffortRange;
  readonly random: Random;
  readonly options: SearchOptions;
}
