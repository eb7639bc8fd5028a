import { below, type Random } from "../../base/random.js";
import { EMPTY } from "../rules/cell-kinds.js";
import type { LevelMap, Point } from "../rules/map.js";

/** A map that is still being drawn. */
export type Sketch = Omit<LevelMap, "start">;

/** How often each kind of cell is drawn, indexed by kind: empty, solid, smashable, ladder. */
export type Mix = readonly [number, number, number, number];

export function drawKind(random: Random, mix: Mix): number {
  let roll = below(random, mix[0] + mix[1] + mix[2] + mix[3]);
  let kind = 0;
  while (roll >= mix[kind]) roll -= mix[kind++];
  return kind;
}

/** A sketch whose rim is of one kind. `inside` gives every other cell. */
export function walled(width: number, height: number, rim: number, inside: () => number): Sketch {
  const cells = new Uint8Array(width * height).fill(rim);
  for (let y = 1; y < height - 1; y++) {
    for (let x = 1; x < width - 1; x++) cells[y * width + x] = inside();
  }
  return { width, height, cells };
}

/** Sets the cells of column `x` from row `top` to row `bottom`. */
export function fillColumn(
  { width, cells }: Sketch,
  x: number,
  top: number,
  bottom: number,
  kind: number,
): void {
  for (let y = top; y <= bottom; y++) cells[y * width + x] = kind;
}

/** Finishes a sketch: sets the start, and empties the cells that the escapee stands in. */
export function withEscapee(sketch: Sketch, start: Point): LevelMap {
  fillColumn(sketch, start.x, start.y - 1, start.y, EMPTY);
  return { ...sketch, start };
}
