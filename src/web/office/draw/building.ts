/** The map's cells. The pen's unit is one cell. */
import { EMPTY, LADDER, SMASHABLE, SOLID } from "../../../levels/rules/cell-kinds.js";
import type { Fixtures } from "../../../levels/rules/fixtures.js";
import {
  cellAt,
  type LevelMap,
  type Point,
  type Room,
  settingOf,
} from "../../../levels/rules/map.js";
import { indexOf } from "../../../levels/rules/state.js";
import { box, line, type Pen } from "../../ui/pen.js";
import { toMap, type View } from "../stage/camera.js";
import { drawFurniture } from "./furniture.js";
import { drawFixtures } from "./fixtures.js";
import { drawEdges, drawGameCells, drawMarks, drawOverArt, drawRoomName } from "./game-cells.js";
import { drawOverview } from "./overview.js";
import type { Palette } from "./palette.js";
import { type Art, type RoomArt, type Site, type Tint, visit } from "./site.js";

/** A cell smaller than this many pixels is drawn in one flat colour. */
export const DETAIL_SCALE = 9;
/** These bound the cost of a frame, however large the screen. */
const MOST_DETAILED_CELLS = 3500;
const MOST_FURNISHED_CELLS = 1000;

interface Marks {
  readonly isSmashed?: (index: number) => boolean;
  readonly isTaken?: (index: number) => boolean;
  readonly tint?: Tint;
  readonly art?: Art;
  /** Cells that have changed since the art was drawn. */
  readonly bare?: readonly Point[];
  /** As they are at the moment that is drawn. */
  readonly fixtures?: Fixtures;
  /** Leaves out all detail, however large the cells. */
  readonly isFlat?: boolean;
}

export function drawBuilding(
  pen: Pen,
  view: View,
  palette: Palette,
  map: LevelMap,
  {
    isSmashed,
    isTaken,
    tint,
    isFlat,
    art,
    bare = [],
    fixtures = map.setting?.fixtures,
  }: Marks = {},
): void {
  const corner = toMap(view, { x: 0, y: 0 });
  const far = toMap(view, { x: view.width, y: view.height });
  const kindAt = (x: number, y: number): number => {
    const kind = cellAt(map, { x, y });
    return kind === SMASHABLE && isSmashed?.(indexOf(map, { x, y })) ? EMPTY : kind;
  };
  const rooms = map.setting?.world?.rooms;
  const sites = (rooms ?? [{ ...map, x: 0, y: 0 }])
    .map((room, at) => ({
      ...{ map, palette, kindAt, room, own: art?.[at] },
      left: Math.max(room.x, Math.floor(corner.x)),
      top: Math.max(room.y, Math.floor(corner.y)),
      right: Math.min(room.x + room.width, Math.ceil(far.x)),
      bottom: Math.min(room.y + room.height, Math.ceil(far.y)),
    }))
    .filter(({ left, top, right, bottom }) => left < right && top < bottom);
  const cells = sites.reduce((sum, it) => sum + (it.right - it.left) * (it.bottom - it.top), 0);
  const isNear = !isFlat && view.scale >= DETAIL_SCALE && cells <= MOST_DETAILED_CELLS;
  for (const site of sites) {
    if (!isFlat && !rooms) drawEdges(pen, site, view.scale);
    if (isNear) {
      drawRoom(pen, site);
      // Beside goals and coins, a desk would look like one more thing that counts.
      if (isOffice(map) && cells <= MOST_FURNISHED_CELLS) drawFurniture(pen, site);
      drawLadders(pen, site);
      drawGlass(pen, site);
      drawMasonry(pen, site, 1 / view.scale);
      drawGameCells(pen, site);
    } else drawOverview(pen, site, view.scale, site.own ? undefined : tint);
    if (site.own) drawArt(pen, site, site.room, site.own, bare);
    if (site.own && isNear) drawOverArt(pen, site);
    if (tint && isNear) drawTint(pen, site, tint);
    else if (tint && site.own) drawOverview(pen, site, view.scale, tint, true);
    const all = map.setting?.fixtures;
    if (all && fixtures) drawFixtures(pen, site, all, fixtures, isNear);
    drawMarks(pen, site, isNear, isTaken);
  }
  if (!isFlat) for (const room of rooms ?? []) drawRoomName(pen, room, palette, view.scale);
}

function drawArt(
  pen: Pen,
  { palette }: Site,
  { x, y, width, height }: Omit<Room, "name">,
  { canvas, isWhole }: RoomArt,
  bare: readonly Point[],
): void {
  pen.save();
  pen.beginPath();
  pen.rect(x, y, width, height);
  for (const cell of bare) pen.rect(cell.x, cell.y, 1, 1);
  pen.clip("evenodd");
  if (isWhole) box(pen, palette.room, [x, y], [width, height]);
  pen.imageSmoothingEnabled = pen.getTransform().a * width < canvas.width;
  pen.drawImage(canvas, x, y, width, height);
  pen.restore();
}

function isOffice(map: LevelMap): boolean {
  const { edges, posture, coins } = settingOf(map);
  const isOpen = Object.values(edges).every((edge) => edge === "exit");
  return isOpen && posture === "standing" && coins.size === 0;
}

/** Plain rectangles, a colour at a time: one path for all cells takes several times as long. */
function fillEach(
  pen: Pen,
  site: Site,
  color: string,
  add: (x: number, y: number, kind: number) => void,
): void {
  pen.fillStyle = color;
  visit(site, add);
}

/** A wash with a small cross, which cannot be taken for a block. */
function drawTint(pen: Pen, site: Site, { cells, color }: Tint): void {
  visit(site, (x, y) => {
    if (!cells[y * site.map.width + x]) return;
    box(pen, `${color}26`, [x, y], [1, 1]);
    line(pen, `${color}aa`, 0.06, [x + 0.39, y + 0.39], [x + 0.61, y + 0.61]);
    line(pen, `${color}aa`, 0.06, [x + 0.61, y + 0.39], [x + 0.39, y + 0.61]);
  });
}

function drawRoom(pen: Pen, site: Site): void {
  const { left, top, right, bottom, palette } = site;
  pen.fillStyle = palette.room;
  pen.fillRect(left, top, right - left, bottom - top);
  pen.fillStyle = palette.grid;
  for (let x = left + 1; x < right; x++) pen.fillRect(x - 0.015, top, 0.03, bottom - top);
  for (let y = top + 1; y < bottom; y++) pen.fillRect(left, y - 0.015, right - left, 0.03);
  fillEach(pen, site, palette.shade, (x, y, kind) => {
    if (kind === SOLID) return;
    if (site.kindAt(x, y - 1) === SOLID) pen.fillRect(x, y, 1, 0.16);
    if (site.kindAt(x - 1, y) === SOLID) pen.fillRect(x, y, 0.1, 1);
  });
}

function drawLadders(pen: Pen, site: Site): void {
  fillEach(pen, site, site.palette.ladder, (x, y, kind) => {
    if (kind !== LADDER) return;
    for (const rail of [0.16, 0.74]) pen.fillRect(x + rail, y, 0.1, 1);
    for (const rung of [0.12, 0.45, 0.79]) pen.fillRect(x + 0.2, y + rung, 0.6, 0.08);
  });
}

function drawGlass(pen: Pen, site: Site): void {
  const { glass, glassEdge } = site.palette;
  const panes = (color: string, add: (x: number, y: number) => void): void =>
    fillEach(pen, site, color, (x, y, kind) => kind === SMASHABLE && add(x, y));
  panes(glassEdge, (x, y) => pen.fillRect(x + 0.02, y + 0.02, 0.96, 0.96));
  panes(glass, (x, y) => pen.fillRect(x + 0.08, y + 0.08, 0.84, 0.84));
  panes("#ffffff70", (x, y) => {
    for (const [from, to] of [
      [0.42, 0.66],
      [0.76, 0.84],
    ]) {
      pen.beginPath();
      pen.moveTo(x + from, y + 0.08);
      pen.lineTo(x + to, y + 0.08);
      pen.lineTo(x + 0.08, y + to);
      pen.lineTo(x + 0.08, y + from);
      pen.fill();
    }
  });
}

function drawMasonry(pen: Pen, site: Site, pixel: number): void {
  const { solid, joint, floor, underside } = site.palette;
  const blocks = (color: string, add: (x: number, y: number) => void): void =>
    fillEach(pen, site, color, (x, y, kind) => kind === SOLID && add(x, y));
  // Neighbours overlap by a pixel, or the room would shine through between them.
  blocks(solid, (x, y) => pen.fillRect(x, y, 1 + pixel, 1 + pixel));
  blocks(joint, (x, y) => {
    pen.fillRect(x, y + 0.48, 1, 0.04);
    pen.fillRect(x, y + 0.96, 1, 0.04);
    pen.fillRect(x + 0.23, y, 0.04, 0.5);
    pen.fillRect(x + 0.73, y + 0.5, 0.04, 0.5);
  });
  blocks(
    underside,
    (x, y) => site.kindAt(x, y + 1) !== SOLID && pen.fillRect(x, y + 0.9, 1 + pixel, 0.1 + pixel),
  );
  blocks(floor, (x, y) => site.kindAt(x, y - 1) !== SOLID && pen.fillRect(x, y, 1 + pixel, 0.14));
}
