/** The sky and the city, in pixels. */
import { scatter, type Size } from "../../state/numbers.js";
import { box, disc, glow, type Pen } from "../../ui/pen.js";
import type { Palette } from "./palette.js";

export function drawBackdrop(pen: Pen, size: Size, palette: Palette): void {
  const sky = pen.createLinearGradient(0, 0, 0, size.height);
  sky.addColorStop(0, palette.skyTop);
  sky.addColorStop(1, palette.skyBottom);
  pen.fillStyle = sky;
  pen.fillRect(0, 0, size.width, size.height);
  if (palette.night) drawStars(pen, size);
  else drawClouds(pen, size);
  drawSkyline(pen, size, palette.farCity, 0.5);
  drawSkyline(pen, size, palette.nearCity, 0.3, palette.cityWindow);
}

function drawStars(pen: Pen, { width, height }: Size): void {
  for (let star = 0; star < 70; star++) {
    const at = [scatter(star, 1) * width, scatter(star, 2) * height * 0.7] as const;
    disc(pen, star % 3 ? "#ffffff55" : "#ffffffbb", at, 0.5 + scatter(star, 3));
  }
  glow(pen, "#cfd6ff", [width * 0.9, 48], 90, 0.3);
  disc(pen, "#f4f1dc", [width * 0.9, 48], 19);
  disc(pen, "#dcd8bd", [width * 0.9 - 6, 44], 4);
  disc(pen, "#dcd8bd", [width * 0.9 + 6, 55], 3);
}

function drawClouds(pen: Pen, { width, height }: Size): void {
  glow(pen, "#fff7d1", [width * 0.9, 48], 120, 0.9);
  disc(pen, "#fffbe6", [width * 0.9, 48], 22);
  for (let cloud = 0; cloud * 260 < width; cloud++) {
    const [x, y] = [cloud * 260 + scatter(cloud, 4) * 110, 24 + scatter(cloud, 5) * height * 0.22];
    box(pen, "#f1f9ff", [x, y], [92, 20], 10);
    disc(pen, "#f1f9ff", [x + 32, y + 2], 16);
    disc(pen, "#f1f9ff", [x + 58, y + 4], 12);
  }
}

/** `tallest` is a fraction of the screen's height. */
function drawSkyline(pen: Pen, size: Size, color: string, tallest: number, windows?: string): void {
  const plot = 58;
  const shift = tallest * 500;
  for (let tower = Math.floor(shift / plot) - 1; tower * plot - shift < size.width; tower++) {
    const left = tower * plot - shift;
    const tall = size.height * tallest * (0.35 + 0.65 * scatter(tower, tallest * 10));
    box(pen, color, [left, size.height - tall], [plot - 4, tall], [3, 3, 0, 0]);
    if (!windows) continue;
    pen.fillStyle = windows;
    for (let pane = 0; 14 * (pane >> 2) + 18 < tall; pane++) {
      if (scatter(tower, pane) > 0.4) continue;
      pen.fillRect(left + 7 + 11 * (pane & 3), size.height - tall + 10 + 14 * (pane >> 2), 6, 7);
    }
  }
}
