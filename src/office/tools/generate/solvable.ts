/** Draws towers and rubble until the solver finds a plan. */
import { between } from "../../../base/random.js";
import type { OfficeMap } from "../../rules/map.js";
import { reachableCells } from "../../search/reachable.js";
import { createSolver } from "../../search/solver.js";
import { type Attempt, pursue } from "./attempt.js";
import type { Order } from "./order.js";
import { drawRubble, RUBBLE_MIX } from "./rubble.js";
import { drawKind, withEscapee } from "./sketch.js";
import { drawTower } from "./tower.js";

const MOST_CELLS_DRAWN = 20_000_000;
const MOST_DRAWS = 300;
const COLUMNS_REDRAWN = 4;

export function makeTower(order: Order): Attempt<OfficeMap | null> {
  return firstSolvable(order, () => finished(drawTower(order.width, order.height, order.random)));
}

export function makeRubble(order: Order): Attempt<OfficeMap | null> {
  return firstSolvable(order, () => dugThrough(order));
}

function* finished(map: OfficeMap): Attempt<OfficeMap> {
  yield;
  return map;
}

function* firstSolvable(order: Order, draw: () => Attempt<OfficeMap>): Attempt<OfficeMap | null> {
  const { width, height, chance, actions, options } = order;
  const draws = Math.min(MOST_DRAWS, MOST_CELLS_DRAWN / (width * height));
  for (let drawn = 0; drawn < draws; drawn++) {
    const map = yield* draw();
    const search = createSolver({ map, chance, actions }, options);
    const work = 200_000 + 100 * map.cells.length;
    const { plan } = yield* pursue(search, work, (bounds) => bounds.plan !== null);
    if (plan) return map;
  }
  return null;
}

/** A wide cave is nearly always blocked somewhere, so it is redrawn where the escapee gets stuck. */
function* dugThrough({ width, height, chance, actions, random }: Order): Attempt<OfficeMap> {
  const map = drawRubble(width, height, random);
  for (let mended = 0; mended < width / COLUMNS_REDRAWN; mended++) {
    const stuck = furthestColumn(reachableCells({ map, chance, actions }), width);
    yield;
    if (stuck === width - 1) break;
    const from = Math.max(1, stuck - between(random, 0, COLUMNS_REDRAWN));
    const to = Math.min(width - 2, stuck + COLUMNS_REDRAWN);
    for (let y = 1; y < height - 1; y++) {
      for (let x = from; x <= to; x++) map.cells[y * width + x] = drawKind(random, RUBBLE_MIX);
    }
    withEscapee(map, map.start);
  }
  return map;
}

function furthestColumn(marks: Uint8Array, width: number): number {
  return marks.reduce((most, mark, index) => (mark ? Math.max(most, index % width) : most), 0);
}
