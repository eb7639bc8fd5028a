/** The map from afar: a bitmap of the cells in view, so a frame never costs more than the screen. */
import { byKind, CELL_KINDS, SMASHABLE } from "../../../levels/rules/cell-kinds.js";
import { settingOf } from "../../../levels/rules/map.js";
import type { Pen } from "../../ui/pen.js";
import { GOLD, ownColor } from "./palette.js";
import type { Site, Tint } from "./site.js";

let sheet: HTMLCanvasElement | undefined;

/** A colour as one 32-bit pixel of an `ImageData`. */
function pixelOf(color: string, alpha = 255): number {
  const channels = [1, 3, 5].map((at) => parseInt(color.slice(at, at + 2), 16));
  return new Uint32Array(Uint8Array.of(...channels, alpha).buffer)[0];
}

/** `isWash` leaves out all but the tint, and lets what lies below show through. */
export function drawOverview(
  pen: Pen,
  site: Site,
  scale: number,
  tint?: Tint,
  isWash = false,
): void {
  const { map, palette, left, top, right, bottom } = site;
  const stride = Math.max(1, Math.floor(1 / scale));
  const image = new ImageData(
    Math.ceil((right - left) / stride),
    Math.ceil((bottom - top) / stride),
  );
  const pixels = new Uint32Array(image.data.buffer);
  const { room, solid, farGlass, ladder, deadly } = palette;
  const colors = [
    ...byKind({ empty: room, solid, smashable: farGlass, ladder, deadly }),
    ...settingOf(map)
      .kinds.slice(CELL_KINDS.length)
      .map((kind, index) =>
        kind.symbol === "?" ? GOLD : kind.part === "slope" ? solid : ownColor(index),
      ),
  ].map((color) => pixelOf(color, isWash ? 0 : 255));
  const tinted = tint ? pixelOf(tint.color, isWash ? 130 : 255) : 0;
  let at = 0;
  for (let y = top; y < bottom; y += stride) {
    for (let x = left; x < right; x += stride) {
      const index = y * map.width + x;
      const kind = map.cells[index];
      pixels[at++] = tint?.cells[index]
        ? tinted
        : colors[kind === SMASHABLE ? site.kindAt(x, y) : kind];
    }
  }
  sheet ??= document.createElement("canvas");
  Object.assign(sheet, { width: image.width, height: image.height });
  sheet.getContext("2d")?.putImageData(image, 0, 0);
  pen.imageSmoothingEnabled = scale < 2;
  pen.drawImage(sheet, left, top, right - left, bottom - top);
}
