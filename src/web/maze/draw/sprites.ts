/** Each sprite is drawn around the origin, about one unit across. */
import { box, disc, glow, label, line, type Pen, polygon, type XY } from "../../ui/pen.js";
import { JUICE, MONSTER } from "./palette.js";

const INK = "#1d2440";

function drawEyes(pen: Pen, [x, y]: XY): void {
  for (const side of [-0.16, 0.16]) {
    disc(pen, "#ffffff", [side, -0.07], 0.13, 0.15);
    disc(pen, INK, [side + 0.05 * x, -0.07 + 0.06 * y], 0.07);
  }
}

/** `gaze` is the way that it moves, each part from -1 to 1. */
export function drawYou(pen: Pen, gaze: XY): void {
  disc(pen, "#ffffff", [0, 0], 0.53);
  disc(pen, "#2f6bf0", [0, 0], 0.45);
  drawEyes(pen, gaze);
  line(pen, "#ffffff", 0.05, [-0.1, 0.2], [0, 0.25], [0.1, 0.2]);
}

/** `held` is the number of moves for which it stays immobilised. */
export function drawMonster(pen: Pen, gaze: XY, held: number): void {
  const color = held > 0 ? "#8d7fa8" : MONSTER;
  const hem = [0.44, 0.29, 0.15, 0, -0.15, -0.29, -0.44].map((x, at): XY => [
    x,
    at % 2 ? 0.33 : 0.5,
  ]);
  for (const side of [-1, 1])
    polygon(pen, "#ffe9a8", [side * 0.15, -0.38], [side * 0.45, -0.62], [side * 0.4, -0.18]);
  polygon(pen, color, [-0.44, 0], [0.44, 0], ...hem);
  disc(pen, color, [0, -0.02], 0.44);
  drawEyes(pen, gaze);
  for (const side of [-1, 1]) {
    line(pen, INK, 0.06, [side * 0.3, -0.27], [side * 0.06, -0.17]);
    polygon(pen, "#ffffff", [side * 0.04, 0.15], [side * 0.2, 0.15], [side * 0.12, 0.3]);
  }
  if (held === 0) return;
  disc(pen, JUICE, [0, -0.4], 0.42, 0.26);
  for (const x of [-0.33, 0.31]) line(pen, JUICE, 0.13, [x, -0.35], [x, -0.08 + x / 4]);
  label(pen, INK, [0, -0.42], 0.48, String(held));
}

/** Without `content`, only the jug's place is known. */
export function drawJug(pen: Pen, content?: number): void {
  const color = content === 0 ? "#b9ab98" : JUICE;
  line(pen, "#8a4a08", 0.08, [0.2, -0.28], [0.46, -0.2], [0.44, 0.08], [0.3, 0.16]);
  box(pen, "#8a4a08", [-0.21, -0.5], [0.42, 0.3], 0.06);
  disc(pen, "#8a4a08", [0, 0.08], 0.39);
  box(pen, color, [-0.15, -0.44], [0.3, 0.3], 0.03);
  disc(pen, color, [0, 0.08], 0.33);
  if (content !== undefined) label(pen, INK, [0, 0.08], 0.56, String(content));
}

export function drawExit(pen: Pen): void {
  glow(pen, "#5dffb0", [0, 0], 1.4, 0.75);
  box(pen, "#ffffff", [-0.46, -0.56], [0.92, 1.08], [0.46, 0.46, 0.08, 0.08]);
  box(pen, "#0b9a62", [-0.37, -0.47], [0.74, 0.92], [0.37, 0.37, 0.03, 0.03]);
  line(pen, "#ffffff", 0.1, [0, 0.26], [0, -0.2]);
  line(pen, "#ffffff", 0.1, [-0.18, -0.03], [0, -0.22], [0.18, -0.03]);
}
