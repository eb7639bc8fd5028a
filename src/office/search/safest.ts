import type { Puzzle } from "../rules/puzzle.js";
import { Frontier } from "./frontier.js";
import { asSafeAs } from "./plans.js";
import type { Bounds, Search } from "./search.js";
import type { ContextOptions } from "./context.js";
import { searchFor } from "./task.js";

/** `plan` is null until it is proven. */
export type SafestBounds = Omit<Bounds, "lowerBound">;

/** Searches for the best chance of any plan, at the least effort: the frontier's last point. */
export function createSafestSearch(
  puzzle: Puzzle,
  options: ContextOptions = {},
): Search<SafestBounds> {
  const frontier = new Frontier();
  return searchFor(frontier.run({ ...puzzle, chance: 0 }, options, asSafeAs), (stage) => {
    const { status, plans, labels } = frontier.describe(stage);
    return { status, plan: status === "optimal" ? plans[plans.length - 1] : null, labels };
  });
}
