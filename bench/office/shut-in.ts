import { plainSearch } from "../../src/office/fuzz/plain-search.js";
import type { Puzzle } from "../../src/office/rules/puzzle.js";

const MOST_STATES = 2000;

/** Whether the start leads to only a few states, none outside. Any search settles such a map at once. */
export function isShutIn({ map, actions }: Puzzle): boolean {
  const certain = actions.map((action) => ({ ...action, chance: 100 }));
  const found = plainSearch({ map, actions: certain, chance: 0 }, MOST_STATES, {
    pointsOnly: true,
  });
  return found?.points.length === 0;
}
