/** The sky and the city, in pixels. They drift a little as the map is panned. */
import { scatter } from "../../state/numbers.js";
import { box, disc, glow, type Pen } from "../../ui/pen.js";
import type { View } from "../state/camera.js";
import type { Palette } from "./palette.js";

export function drawBackdrop(pen: Pen, view: View, palette: Palette): void {
  const sky = pen.createLinearGradient(0, 0, 0, view.height);
  sky.addColorStop(0, palette.skyTop);
  sky.addColorStop(1, palette.skyBottom);
  pen.fillStyle = sky;
  pen.fillRect(0, 0, view.width, view.height);
  if (palette.night) drawStars(pen, view);
  else drawClouds(pen, view);
  drawSkyline(pen, view, palette.farCity, 0.5);
  drawSkyline(pen, view, palette.nearCity, 0.3, palette.cityWindow);
}

function drawStars(pen: Pen, { width, height }: View): void {
  for (let star = 0; star < 70; star++) {
    const at = [scatter(star, 1) * width, scatter(star, 2) * height * 0.7] as const;
    disc(pen, star % 3 ? "#ffffff55" : "#ffffffbb", at, 0.5 + scatter(star, 3));
  }
  glow(pen, "#cfd6ff", [width * 0.9, 48], 90, 0.3);
  disc(pen, "#f4f1dc", [width * 0.9, 48], 19);
  disc(pen, "#dcd8bd", [width * 0.9 - 6, 44], 4);
  disc(pen, "#dcd8bd", [width * 0.9 + 6, 55], 3);
}

function drawClouds(pen: Pen, { width, height }: View): void {
  glow(pen, "#fff7d1", [width * 0.9, 48], 120, 0.9);
  disc(pen, "#fffbe6", [width * 0.9, 48], 22);
  for (let cloud = 0; cloud * 260 < width; cloud++) {
    const [x, y] = [cloud * 260 + scatter(cloud, 4) * 110, 24 + scatter(cloud, 5) * height * 0.22];
    box(pen, "#f1f9ff", [x, y], [92, 20], 10);
    disc(pen, "#f1f9ff", [x + 32, y + 2], 16);
    disc(pen, "#f1f9ff", [x + 58, y + 4], 12);
  }
}

/** `tallest` is a part of the screen's height. Lower rows are nearer, and drift more. */
function drawSkyline(pen: Pen, view: View, color: string, tallest: number, windows?: string): void {
  const plot = 58;
  const drift = view.x / tallest + tallest * 500;
  for (let tower = Math.floor(drift / plot) - 1; tower * plot - drift < view.width; tower++) {
    const left = tower * plot - drift;
    const tall = view.height * tallest * (0.35 + 0.65 * scatter(tower, tallest * 10));
    box(pen, color, [left, view.height - tall], [plot - 4, tall], [3, 3, 0, 0]);
    if (!windows) continue;
    pen.fillStyle = windows;
    for (let pane = 0; 14 * (pane >> 2) + 18 < tall; pane++) {
      if (scatter(tower, pane) > 0.4) continue;
      pen.fillRect(left + 7 + 11 * (pane & 3), view.height - tall + 10 + 14 * (pane >> 2), 6, 7);
    }
  }
}
