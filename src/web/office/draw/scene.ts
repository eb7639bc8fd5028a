/** Puts the stage's picture together. */
import type { Action } from "../../../office/rules/action.js";
import { isInside, type OfficeMap, type Point } from "../../../office/rules/map.js";
import { shifted } from "../../../office/rules/state.js";
import type { Size } from "../../state/numbers.js";
import { disc, glow, label, type Pen, placed } from "../../ui/pen.js";
import { fitting, toMap, type View } from "../state/camera.js";
import type { Script } from "../state/script.js";

import { DETAIL_SCALE, drawBuilding } from "./building.js";
import { drawFigure } from "./figure.js";
import { IMPACT, stanceAt } from "./motion.js";
import type { Palette } from "./palette.js";
import { drawExitSign, drawRoute, drawShards } from "./trail.js";

export interface Scene {
  readonly map: OfficeMap;
  readonly script: Script;
  readonly position: number;
  readonly reach?: Uint8Array;
  readonly cursor?: Point;
  /** The actions to offer at the end of the script, numbered from 1. */
  readonly offers?: readonly Action[];
}

function onMap(pen: Pen, view: View, draw: () => void): void {
  const { x, y } = toMap(view, { x: 0, y: 0 });
  placed(pen, [-x * view.scale, -y * view.scale], view.scale, draw);
}

export function drawScene(pen: Pen, view: View, palette: Palette, scene: Scene): void {
  const { map, script, position, reach, cursor, offers } = scene;
  const end = script.route[script.plan.length];
  const escapes = !isInside(map, end);
  const isSmashed = (index: number): boolean =>
    (script.smashedBy.get(index) ?? Infinity) + IMPACT <= position;
  const stance = stanceAt(script, position, escapes);

  onMap(pen, view, () => {
    drawBuilding(pen, view, palette, map, { isSmashed, reach });
    drawRoute(pen, script, position, view.scale, palette);
    if (escapes) drawExitSign(pen, script, view.scale);
    if (view.scale < DETAIL_SCALE)
      drawBeacon(pen, stance.at[0], stance.at[1] - 1, view.scale, palette);
    else drawFigure(pen, stance);
    drawShards(pen, script, position, palette);
    if (offers) drawOffers(pen, end, offers, palette);
    if (cursor && isInside(map, cursor)) drawCursor(pen, cursor, view.scale, palette);
  });
}

export function drawThumbnail(pen: Pen, size: Size, palette: Palette, map: OfficeMap): void {
  const aim = fitting(map, size, 0);
  const view = { ...size, ...aim, scale: Math.min(aim.scale, DETAIL_SCALE - 1) };
  onMap(pen, view, () => {
    drawBuilding(pen, view, palette, map);
    disc(pen, palette.route, [map.start.x + 0.5, map.start.y], 0.45, 0.9);
  });
}

/** Stands in for a figure that would be too small to see. */
function drawBeacon(pen: Pen, x: number, y: number, scale: number, { route }: Palette): void {
  placed(pen, [x, y], 1 / scale, () => {
    glow(pen, route, [0, 0], 22, 0.7);
    disc(pen, "#ffffff", [0, 0], 7);
    disc(pen, route, [0, 0], 5);
  });
}

/** Each action's number, on the cell that it leads to or smashes. */
function drawOffers(
  pen: Pen,
  feet: Point,
  offers: readonly Action[],
  { ink, paper }: Palette,
): void {
  const cells = offers.slice(0, 9).map(({ move, smashes }) => {
    const stays = move.dx === 0 && move.dy === 0;
    return shifted(feet, stays ? (smashes[0] ?? move) : move);
  });
  cells.forEach(({ x, y }, index) => {
    const sharing = cells.flatMap((cell, other) => (cell.x === x && cell.y === y ? [other] : []));
    const at = [
      x + 0.5 + 0.5 * (sharing.indexOf(index) - (sharing.length - 1) / 2),
      y + 0.6,
    ] as const;
    disc(pen, paper, at, 0.29);
    disc(pen, ink, at, 0.25);
    label(pen, paper, at, 0.36, String(index + 1));
  });
}

function drawCursor(pen: Pen, { x, y }: Point, scale: number, { ink, paper }: Palette): void {
  for (const [color, pixels] of [
    [paper, 5],
    [ink, 2],
  ] as const) {
    pen.strokeStyle = color;
    pen.lineWidth = pixels / scale;
    pen.strokeRect(x, y, 1, 1);
  }
}
