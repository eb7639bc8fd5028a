import { between, fraction, type Random } from "../../base/random.js";
import { EMPTY, LADDER, SMASHABLE, SOLID } from "../rules/cell-kinds.js";
import type { LevelMap } from "../rules/map.js";
import { drawKind, fillColumn, type Mix, type Sketch, walled, withEscapee } from "./sketch.js";

const STOREY = 5;
const LADDER_LENGTH = 8;
const COLUMNS_PER_LADDER = 12;
const FLOOR_MIX: Mix = [1, 96, 3, 0];
const DESK_MIX: Mix = [0, 1, 2, 0];
const DESK_SHARE = 0.04;
const DOOR_SHARE = 0.02;

/** Storeys with desks, doors and ladders. The windows are at the top right. It may be hopeless. */
export function drawTower(width: number, height: number, random: Random): LevelMap {
  const sketch = walled(width, height, SOLID, () => EMPTY);
  const floors: number[] = [];
  for (let y = height - 1; y >= STOREY; y -= STOREY) floors.push(y);
  for (const y of floors.slice(1)) {
    for (let x = 1; x < width - 1; x++) sketch.cells[y * width + x] = drawKind(random, FLOOR_MIX);
  }
  for (const y of floors) furnish(sketch, y, random);
  for (const y of floors.slice(0, -1)) raiseLadders(sketch, y, random);
  for (const y of floors.slice(-2)) fillColumn(sketch, width - 1, y - 2, y - 1, SMASHABLE);
  return withEscapee(sketch, { x: 1, y: height - 2 });
}

function furnish(sketch: Sketch, floor: number, random: Random): void {
  for (let x = 3; x < sketch.width - 2; x++) {
    const roll = fraction(random);
    if (roll < DESK_SHARE) {
      fillColumn(sketch, x, floor - 1, floor - 1, drawKind(random, DESK_MIX));
    } else if (roll < DESK_SHARE + DOOR_SHARE) {
      fillColumn(sketch, x, floor - STOREY + 1, floor - 3, SOLID);
      fillColumn(sketch, x, floor - 2, floor - 1, SMASHABLE);
    }
  }
}

function raiseLadders(sketch: Sketch, floor: number, random: Random): void {
  const count = Math.max(2, Math.floor(sketch.width / COLUMNS_PER_LADDER));
  const columns = new Set<number>();
  while (columns.size < Math.min(count, sketch.width - 6)) {
    columns.add(between(random, 3, sketch.width - 4));
  }
  for (const x of columns) {
    fillColumn(sketch, x, Math.max(floor - LADDER_LENGTH, 1), floor - 1, LADDER);
  }
}
