import type { LevelMap } from "../rules/map.js";

/** No answer depends on these, only speed. Tests set them low, to reach what is otherwise rare. */
export interface Tuning {
  /** The first radius of the abstraction. */
  readonly radius: number;
  /** The first expansion limit of a regression. */
  readonly expansions: number;
  /** Whether to try plain search when sweeps repeat. */
  readonly exhaustive: boolean;
  /** How much work sweeps may waste before other searches join in. */
  readonly wasteBeforeHelp: number;
  /** How much they may work before the costs of pairs are computed, as a share of the work of that. */
  readonly waitForPairs: number;
}

/** The larger the map, the more a second sweep costs, so the higher the first one's limit. */
export function tuningFor({ cells }: LevelMap): Tuning {
  return {
    radius: 2,
    expansions: Math.min(50, 8 + Math.sqrt(cells.length) / 3),
    exhaustive: true,
    wasteBeforeHelp: 3000 + 2 * cells.length,
    waitForPairs: 0.3,
  };
}
