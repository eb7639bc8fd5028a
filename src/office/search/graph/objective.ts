/** What a search is to achieve. It decides where an edge leads, and whether it exists at all. */
import { edgeAt, isInside, type OfficeMap, settingOf } from "../../rules/map.js";

/** The edge ends the plan. */
export const END = -1;
/** The edge does not exist. */
export const BARRED = -2;

/**
 * A small automaton that runs along a plan. The graph is its product with the map: it has a copy of
 * each place for each stage, and starts in stage 0.
 */
export interface Objective {
  readonly stages: number;
  /** Whether an action that would kill the hero is an edge that ends the plan. */
  readonly endsWithDeath?: boolean;
  /** The stage after the feet come to a cell, which may be outside the map; or END, or BARRED. */
  next(stage: number, x: number, y: number, isStanding: boolean): number;
}

const isExit = (map: OfficeMap, x: number, y: number): boolean => edgeAt(map, { x, y }) === "exit";

/**
 * The level's own end. Coins are not stages: in a level that has them, a goal is an ordinary place,
 * and the caller must see to it that an exit is taken only when no coin is left.
 */
export class LevelEnd implements Objective {
  readonly stages = 1;
  private readonly goals?: ReadonlySet<number>;

  constructor(
    private readonly map: OfficeMap,
    readonly endsWithDeath = false,
  ) {
    const { goals, coins } = settingOf(map);
    if (goals.size > 0 && coins.size === 0) this.goals = goals;
  }

  next(_: number, x: number, y: number): number {
    const { width, height } = this.map;
    if (x < 0 || y < 0 || x >= width || y >= height) return isExit(this.map, x, y) ? END : BARRED;
    return this.goals?.has(y * width + x) ? END : 0;
  }
}

/** Touching some cells in order, with feet or head; with fewer than two, then coming to the level's end. */
export function waypoints(map: OfficeMap, cells: readonly number[]): Objective {
  const { goals, endsWithLastCoin } = settingOf(map);
  const thenEnd = cells.length < 2 && !endsWithLastCoin;
  return {
    stages: cells.length + 1,
    next(stage, x, y, isStanding) {
      if (!isInside(map, { x, y }))
        return stage === cells.length && isExit(map, x, y) ? END : BARRED;
      const feet = y * map.width + x;
      let next = stage;
      while (cells[next] === feet || (isStanding && cells[next] === feet - map.width)) next++;
      return next === cells.length && (!thenEnd || goals.has(feet)) ? END : next;
    },
  };
}

/** Dying, and nothing else. */
export function death(map: OfficeMap): Objective {
  return {
    stages: 1,
    endsWithDeath: true,
    next: (_, x, y) => (isInside(map, { x, y }) ? 0 : BARRED),
  };
}
