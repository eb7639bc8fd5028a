/** Draws towers and rubble until the solver finds a plan. */
import type { LevelMap } from "../rules/map.js";
import { createSolver } from "../search/solver.js";
import type { Work } from "../search/work.js";
import type { Order } from "./order.js";
import { pursue } from "./pursue.js";
import { drawRubble, redrawRubble } from "./rubble.js";
import { drawTower } from "./tower.js";

const MOST_FAILURES = 300;
/** Large maps get fewer tries. */
const MOST_CELLS_TRIED = 40_000_000;
const STRIP = 30;
/** After each failure, this many more earlier columns are redrawn, as the dead end may lie there. */
const RETREAT = 5;

export function* makeTower(order: Order): Work<LevelMap | null> {
  for (let failures = 0; mayTry(order, failures); failures++) {
    const map = drawTower(order.width, order.height, order.random);
    if (yield* isSolvable(map, order)) return map;
  }
  return null;
}

/** A wide cave is nearly always blocked somewhere, so it is made passable a strip at a time. */
export function* makeRubble(order: Order): Work<LevelMap | null> {
  const { width, height, random } = order;
  const map = drawRubble(width, height, random);
  let failures = 0;
  for (let passed = 0; passed < width; passed += STRIP) {
    const end = Math.min(width, passed + STRIP);
    for (let back = 0; !(yield* isSolvable(leftPart(map, end), order)); back += RETREAT) {
      if (!mayTry(order, ++failures)) return null;
      redrawRubble(map, passed - back, end, random);
    }
  }
  return map;
}

function mayTry({ width, height }: Order, failures: number): boolean {
  return failures < Math.min(MOST_FAILURES, MOST_CELLS_TRIED / (width * height));
}

function* isSolvable(map: LevelMap, { chance, actions, options }: Order): Work<boolean> {
  const search = createSolver({ map, chance, actions }, options);
  const work = 200_000 + 100 * map.cells.length;
  const { plan } = yield* pursue(search, work, (bounds) => bounds.plan !== null);
  return plan !== null;
}

function leftPart(map: LevelMap, width: number): LevelMap {
  const cells = new Uint8Array(width * map.height);
  for (let y = 0; y < map.height; y++) {
    cells.set(map.cells.subarray(y * map.width, y * map.width + width), y * width);
  }
  return { ...map, width, cells };
}
