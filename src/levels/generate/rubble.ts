import type { Random } from "../../base/random.js";
import { SMASHABLE, SOLID } from "../rules/cell-kinds.js";
import type { LevelMap } from "../rules/map.js";
import { drawKind, fillColumn, type Mix, walled, withEscapee } from "./sketch.js";

const RUBBLE_MIX: Mix = [50, 8, 34, 8];

/** A cave in which a third of the cells can be smashed, as can its right wall. It may be hopeless. */
export function drawRubble(width: number, height: number, random: Random): LevelMap {
  const sketch = walled(width, height, SOLID, () => drawKind(random, RUBBLE_MIX));
  fillColumn(sketch, width - 1, 1, height - 2, SMASHABLE);
  return withEscapee(sketch, { x: 1, y: height >> 1 });
}

/** Draws the columns from `from` up to `to` again, but not the walls or the escapee. */
export function redrawRubble(map: LevelMap, from: number, to: number, random: Random): void {
  for (let y = 1; y < map.height - 1; y++) {
    for (let x = Math.max(1, from); x < Math.min(to, map.width - 1); x++) {
      map.cells[y * map.width + x] = drawKind(random, RUBBLE_MIX);
    }
  }
  withEscapee(map, map.start);
}
