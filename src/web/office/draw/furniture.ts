/** Lamps, plants and desks. They are decoration, drawn faintly so as not to look like cells. */
import { EMPTY, SOLID } from "../../../levels/rules/cell-kinds.js";
import { scatter } from "../../state/numbers.js";
import { box, disc, line, type Pen, placed, polygon } from "../../ui/pen.js";
import { type Site, visit } from "./site.js";

/** Each piece is drawn with its base at the origin. */
const PIECES: readonly ((pen: Pen) => void)[] = [
  function plant(pen) {
    for (const lean of [-0.22, 0, 0.22]) {
      line(pen, "#3fae73", 0.15, [0, -0.3], [lean, -0.78 + Math.abs(lean) * 0.6]);
    }
    polygon(pen, "#d9805a", [-0.2, -0.32], [0.2, -0.32], [0.14, 0], [-0.14, 0]);
  },
  function desk(pen) {
    line(pen, "#b58a5c", 0.08, [-0.36, -0.04], [-0.36, -0.48], [0.36, -0.48], [0.36, -0.04]);
    line(pen, "#b58a5c", 0.09, [-0.44, -0.5], [0.44, -0.5]);
    box(pen, "#6f7ca8", [-0.04, -0.66], [0.08, 0.12]);
    box(pen, "#6f7ca8", [-0.24, -0.95], [0.48, 0.33], 0.04);
    box(pen, "#cfe8ff", [-0.2, -0.91], [0.4, 0.25], 0.02);
  },
  function cabinet(pen) {
    box(pen, "#9aa5c4", [-0.24, -0.8], [0.48, 0.8], 0.04);
    for (const y of [-0.62, -0.38, -0.14]) line(pen, "#eef1fb", 0.05, [-0.08, y], [0.08, y]);
  },
];

export function drawFurniture(pen: Pen, site: Site): void {
  const { kindAt, palette, map } = site;
  // Light reaches into the view from lamps just outside it.
  const top = Math.max(0, site.top - 2);
  visit({ ...site, top }, (x, y, kind) => {
    if (kind !== EMPTY || map.cells[y * map.width + x] !== EMPTY) return;
    const isClear = (row: number): boolean =>
      row < map.height &&
      x > 0 &&
      x < map.width - 1 &&
      [-1, 0, 1].every((dx) => kindAt(x + dx, row) === EMPTY);
    if (x % 5 === 3 && kindAt(x, y - 1) === SOLID && isClear(y) && isClear(y + 1)) {
      placed(pen, [x + 0.5, y], 1, () => drawLamp(pen, palette.lamp));
    } else if (kindAt(x, y + 1) === SOLID && kindAt(x, y - 1) === EMPTY && scatter(x, y) < 0.24) {
      placed(pen, [x + 0.5, y + 1], 1, () => {
        pen.globalAlpha = 0.5;
        PIECES[(x + y) % PIECES.length](pen);
      });
    }
  });
}

function drawLamp(pen: Pen, color: string): void {
  const light = pen.createLinearGradient(0, 0.3, 0, 2);
  light.addColorStop(0, `${color}66`);
  light.addColorStop(1, `${color}00`);
  polygon(pen, light, [-0.22, 0.36], [0.22, 0.36], [1.15, 2], [-1.15, 2]);
  line(pen, "#8791b5", 0.04, [0, 0], [0, 0.2]);
  disc(pen, color, [0, 0.36], 0.09);
  box(pen, "#8791b5", [-0.24, 0.18], [0.48, 0.18], [0.18, 0.18, 0, 0]);
}
