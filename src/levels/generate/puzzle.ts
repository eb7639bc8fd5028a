/** Hill climbing with restarts: changes a few cells at a time until the frontier has enough points. */
import { below, between } from "../../base/random.js";
import { SMASHABLE, SOLID } from "../rules/cell-kinds.js";
import type { LevelMap } from "../rules/map.js";
import { effortOf } from "../rules/replay.js";
import { createFrontierSearch } from "../search/solver.js";
import type { Work } from "../search/work.js";
import type { Order } from "./order.js";
import { pursue } from "./pursue.js";
import { drawKind, fillColumn, type Mix, walled, withEscapee } from "./sketch.js";

export const LEAST_POINTS = 4;

const MIX: Mix = [52, 24, 16, 8];
const WALL_MIX: Mix = [1, 8, 2, 0];
const WORK_PER_MAP = 40_000;
const CLIMBS = 20;
/** A climb restarts after this many changes in a row without an improvement. */
const MOST_IDLE_CHANGES = 400;

export function* makePuzzle(order: Order): Work<LevelMap | null> {
  for (let climb = 0; climb < CLIMBS; climb++) {
    let map = firstDraft(order);
    let distance = Infinity;
    for (let idle = 0; idle < MOST_IDLE_CHANGES; idle++) {
      const next = distance === Infinity ? firstDraft(order) : changed(map, order);
      const nextDistance = yield* distanceFromGoal(next, order);
      if (nextDistance === 0) return next;
      if (nextDistance < distance) idle = 0;
      if (nextDistance <= distance) [map, distance] = [next, nextDistance];
    }
  }
  return null;
}

/** A walled room with the escapee at the left and a window at the right. */
function firstDraft({ width, height, random }: Order): LevelMap {
  const sketch = walled(width, height, SOLID, () => drawKind(random, MIX));
  const sill = between(random, 2, height - 2);
  fillColumn(sketch, width - 1, sill - 1, sill, SMASHABLE);
  return withEscapee(sketch, { x: 1, y: between(random, 2, height - 2) });
}

/** A random neighbour of a map. Walls and the start change too, as a low effort needs a near exit. */
function changed(map: LevelMap, { width, height, random }: Order): LevelMap {
  const cells = map.cells.slice();
  for (let left = below(random, 3); left >= 0; left--) {
    const [x, y] = [below(random, width), below(random, height)];
    const isWall = x === 0 || y === 0 || x === width - 1 || y === height - 1;
    cells[y * width + x] = drawKind(random, isWall ? WALL_MIX : MIX);
  }
  const start =
    below(random, 10) === 0
      ? { x: between(random, 1, width - 2), y: between(random, 2, height - 2) }
      : map.start;
  return withEscapee({ width, height, cells }, start);
}

/** The climb's objective: 0 for a map that meets the order, Infinity if hopeless or slow to solve. */
function* distanceFromGoal(map: LevelMap, order: Order): Work<number> {
  const { chance, actions, effort, options } = order;
  const search = createFrontierSearch({ map, chance, actions }, options);
  const { status, plans } = yield* pursue(search, WORK_PER_MAP + 100 * map.cells.length);
  if (status !== "optimal") return Infinity;
  const least = effortOf(plans[0]);
  const outOfRange = Math.max(0, effort.least - least, least - effort.most);
  return 10 * Math.max(0, LEAST_POINTS - plans.length) + outOfRange;
}
