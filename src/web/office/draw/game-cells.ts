/** What only the levels of other games have: edges, deadly cells, kinds of their own, goals and coins. */
import { CELL_KINDS, DEADLY, kindMeets } from "../../../levels/rules/cell-kinds.js";
import { type Room, settingOf, type Side } from "../../../levels/rules/map.js";
import { pointOf } from "../../../levels/rules/state.js";
import { box, disc, label, line, type Pen, placed, polygon, widthOfLabel } from "../../ui/pen.js";
import { EXIT_GREEN, GOLD, ownColor, type Palette } from "./palette.js";
import { type Site, visit } from "./site.js";

/** A band outside each edge that is a wall or is deadly. `scale` is pixels per cell. */
export function drawEdges(pen: Pen, { map, palette }: Site, scale: number): void {
  const { width, height } = map;
  const thick = Math.max(0.3, 4 / scale);
  // Each reaches a pixel under the map, or the sky would shine through between them.
  const [deep, pixel] = [thick + 1 / scale, 1 / scale];
  const bands: Record<Side, readonly [number, number, number, number]> = {
    top: [-thick, -thick, width + 2 * thick, deep],
    bottom: [-thick, height - pixel, width + 2 * thick, deep],
    left: [-thick, -pixel, deep, height + 2 * pixel],
    right: [width - pixel, -pixel, deep, height + 2 * pixel],
  };
  for (const [side, edge] of Object.entries(settingOf(map).edges)) {
    if (edge !== "wall" && edge !== "deadly") continue;
    pen.fillStyle = edge === "wall" ? palette.underside : palette.deadly;
    pen.fillRect(...bands[side as Side]);
  }
}

/** A frame around a room of a world, and its name at the top left if that fits. */
export function drawRoomName(pen: Pen, room: Room, { ink, paper }: Palette, scale: number): void {
  pen.strokeStyle = `${paper}cc`;
  pen.lineWidth = 1.5 / scale;
  pen.strokeRect(room.x, room.y, room.width, room.height);
  const width = widthOfLabel(pen, 12, room.name) + 12;
  if (width > room.width * scale) return;
  placed(pen, [room.x, room.y], 1 / scale, () => {
    box(pen, paper, [0, 0], [width, 18], [0, 0, 7, 0]);
    label(pen, ink, [width / 2, 9], 12, room.name);
  });
}

/** A game's own kind is drawn by what it is like, in a colour of its own. */
export function drawGameCells(pen: Pen, site: Site): void {
  const { kinds } = settingOf(site.map);
  visit(site, (x, y, kind) => {
    if (kind === DEADLY) return drawSpikes(pen, x, y, site.palette.deadly);
    const { like, name, part } = kinds[kind];
    if (like === undefined) return;
    const color = ownColor(kind - CELL_KINDS.length);
    if (part === "slope") drawSlope(pen, site, x, y);
    else if (part === "spring") {
      line(
        pen,
        site.palette.floor,
        0.1,
        [x + 0.25, y + 0.95],
        [x + 0.75, y + 0.75],
        [x + 0.25, y + 0.5],
        [x + 0.75, y + 0.25],
      );
      box(pen, color, [x, y], [1, 0.25], 0.1);
    } else if (part === "lift") {
      box(pen, `${color}22`, [x, y], [1, 1]);
      box(pen, `${color}aa`, [x + 0.1, y], [0.8, 0.1], 0.05);
    } else if (like === "solid") box(pen, color, [x + 0.02, y + 0.02], [0.96, 0.96], 0.08);
    else if (like === "one-way") box(pen, color, [x, y], [1, 0.22]);
    else if (like === "ladder") {
      box(pen, color, [x + 0.45, y], [0.1, 1]);
      for (const rung of [0.2, 0.7]) box(pen, color, [x + 0.22, y + rung], [0.56, 0.1], 0.05);
    } else if (name === "rope") box(pen, color, [x, y + 0.12], [1, 0.09]);
    else if (kinds[kind].symbol === "?")
      label(pen, site.palette.deadly, [x + 0.5, y + 0.5], 0.8, "?");
    else box(pen, `${color}66`, [x, y], [1, 1]);
  });
}

/** What kills, lifts or throws the hero is often an object with no picture, so it is marked over a game's art. */
export function drawOverArt(pen: Pen, site: Site): void {
  const { kinds } = settingOf(site.map);
  visit(site, (x, y, kind) => {
    const { part } = kinds[kind];
    if (kind === DEADLY) box(pen, `${site.palette.deadly}44`, [x, y], [1, 1]);
    else if (part && part !== "slope")
      box(pen, `${ownColor(kind - CELL_KINDS.length)}55`, [x, y], [1, 1]);
  });
}

/** Its top cell rises towards the side that has more ground. */
function drawSlope(pen: Pen, { map, kindAt, palette }: Site, x: number, y: number): void {
  const groundAt = (column: number): number =>
    [y, y - 1].filter((row) => kindMeets(settingOf(map).kinds, kindAt(column, row), "blocked"))
      .length;
  if (settingOf(map).kinds[kindAt(x, y - 1)].part === "slope")
    return box(pen, palette.solid, [x, y], [1, 1]);
  const high = groundAt(x + 1) >= groundAt(x - 1) ? x + 1 : x;
  box(pen, `${palette.solid}33`, [x, y], [1, 1]);
  polygon(pen, palette.solid, [x, y + 1], [x + 1, y + 1], [high, y]);
}

function drawSpikes(pen: Pen, x: number, y: number, color: string): void {
  box(pen, `${color}22`, [x, y], [1, 1]);
  for (const left of [0, 1 / 3, 2 / 3]) {
    polygon(pen, color, [x + left, y + 1], [x + left + 1 / 6, y + 0.3], [x + left + 1 / 3, y + 1]);
  }
}

/** Goals, and the coins that are left. */
export function drawMarks(
  pen: Pen,
  { map, left, top, right, bottom }: Site,
  isNear: boolean,
  isTaken?: (index: number) => boolean,
): void {
  const each = (
    cells: Iterable<number>,
    draw: (x: number, y: number, cell: number) => void,
  ): void => {
    for (const cell of cells) {
      const { x, y } = pointOf(map, cell);
      if (x >= left && x < right && y >= top && y < bottom) draw(x, y, cell);
    }
  };
  const { goals, coins } = settingOf(map);
  each(goals, (x, y) => {
    if (!isNear) return box(pen, EXIT_GREEN, [x, y], [1, 1]);
    box(pen, `${EXIT_GREEN}33`, [x, y], [1, 1]);
    box(pen, "#8791b5", [x + 0.24, y + 0.08], [0.08, 0.92], 0.04);
    polygon(pen, EXIT_GREEN, [x + 0.32, y + 0.1], [x + 0.88, y + 0.33], [x + 0.32, y + 0.56]);
  });
  each(coins, (x, y, cell) => {
    if (isTaken?.(cell)) return;
    const middle = [x + 0.5, y + 0.5] as const;
    disc(pen, "#c98500", middle, isNear ? 0.3 : 0.5);
    disc(pen, GOLD, middle, isNear ? 0.25 : 0.36);
    if (isNear) box(pen, "#fff3bd", [x + 0.46, y + 0.36], [0.08, 0.28], 0.04);
  });
}
