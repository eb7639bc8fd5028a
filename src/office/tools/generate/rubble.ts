import type { Random } from "../../../base/random.js";
import { type OfficeMap, SMASHABLE, SOLID } from "../../rules/map.js";
import { drawKind, fillColumn, type Mix, walled, withEscapee } from "./sketch.js";

export const RUBBLE_MIX: Mix = [50, 8, 34, 8];

/** A cave in which a third of the cells can be smashed, as can its right wall. It may be hopeless. */
export function drawRubble(width: number, height: number, random: Random): OfficeMap {
  const sketch = walled(width, height, SOLID, () => drawKind(random, RUBBLE_MIX));
  fillColumn(sketch, width - 1, 1, height - 2, SMASHABLE);
  return withEscapee(sketch, { x: 1, y: height >> 1 });
}
