/** Puts the stage's picture together. */
import type { Action } from "../../../levels/rules/action.js";
import { isInside, type LevelMap, type Point } from "../../../levels/rules/map.js";
import type { Size } from "../../state/numbers.js";
import { disc, glow, label, type Pen, placed, type XY } from "../../ui/pen.js";
import { fitting, toMap, type View } from "../stage/camera.js";
import { heroHeight } from "../editing/edits.js";
import type { Offer } from "../playing/offers.js";
import { type Script, scriptOf } from "../stage/script.js";
import { DETAIL_SCALE, drawBuilding } from "./building.js";
import { drawFigure } from "./figure.js";
import { IMPACT, stanceAt } from "./motion.js";
import { EXIT_GREEN, type Palette, STUCK_PURPLE } from "./palette.js";
import type { Art, Tint } from "./site.js";
import { drawArc, drawMiss, drawRoute, drawShards, drawSign } from "./trail.js";

/** A coin goes this much of a step before the hero arrives, as the two then touch. */
const COIN_LEAD = 0.25;
/** A hero who is drawn less tall than this needs a glow to be found. */
const SMALL_HERO_PIXELS = 22;

export interface Scene {
  readonly map: LevelMap;
  readonly script: Script;
  readonly position: number;
  readonly tint?: Tint;
  readonly art?: Art;
  /** The cells that are painted over the art. */
  readonly bare?: readonly Point[];
  readonly cursor?: Point;
  /** The jump that comes nearest to getting further. */
  readonly miss?: { readonly from: Point; readonly to: Point };
  /** The actions to offer at the end of the script. */
  readonly offers?: readonly Offer[];
  /** The one that a hint names. */
  readonly hinted?: Action;
  /** Whether the script ends in a softlock. */
  readonly endsStuck?: boolean;
}

function onMap(pen: Pen, view: View, draw: () => void): void {
  const { x, y } = toMap(view, { x: 0, y: 0 });
  placed(pen, [-x * view.scale, -y * view.scale], view.scale, draw);
}

export function drawScene(pen: Pen, view: View, palette: Palette, scene: Scene): void {
  const { map, script, position, tint, art, bare, cursor, offers = [], hinted, endsStuck } = scene;
  const end = script.route[script.plan.length];
  const isSmashed = (index: number): boolean =>
    (script.smashedBy.get(index) ?? Infinity) + IMPACT <= position;
  const isTaken = (index: number): boolean =>
    (script.takenAfter.get(index) ?? Infinity) - COIN_LEAD <= position;
  const fixtures = script.fixtures.at(Math.floor(position + COIN_LEAD));
  const stance = stanceAt(script, position);
  const middle = stance.at[1] - script.body.height / 2;

  onMap(pen, view, () => {
    drawBuilding(pen, view, palette, map, { isSmashed, isTaken, tint, art, bare, fixtures });
    if (cursor && isInside(map, cursor)) drawCursor(pen, cursor, view.scale, palette);
    if (!isInside(map, map.start)) return;
    drawRoute(
      pen,
      script,
      position,
      view.scale,
      endsStuck ? { ...palette, route: palette.stuck } : palette,
    );
    if (scene.miss) drawMiss(pen, scene.miss.from, scene.miss.to, view.scale, palette);
    if (endsStuck) drawSign(pen, script, view.scale, "STUCK", STUCK_PURPLE);
    else if (script.finishes && !isInside(map, end))
      drawSign(pen, script, view.scale, "EXIT", EXIT_GREEN);
    if (script.body.height * view.scale < SMALL_HERO_PIXELS && view.scale >= DETAIL_SCALE) {
      glow(pen, palette.route, [stance.at[0], middle], 24 / view.scale, 0.45);
    }
    if (map.setting?.platformer) drawHitbox(pen, stance.at, script.body, view.scale, palette);
    if (view.scale < DETAIL_SCALE) drawBeacon(pen, stance.at[0], middle, view.scale, palette);
    else drawFigure(pen, stance, script.body.height);
    drawShards(pen, script, position, palette);
    for (const { arc = [] } of offers) drawArc(pen, arc, script, view.scale, `${palette.ink}55`);
    for (const offer of offers) drawOffer(pen, offer, offer.action === hinted, palette);
  });
}

function thumbnailView(map: LevelMap, size: Size): View {
  return { ...size, ...fitting(map, size, 0) };
}

/** The whole map in flat colours. */
export function drawThumbnail(
  pen: Pen,
  size: Size,
  palette: Palette,
  { map, art, tint }: Pick<Scene, "map" | "art" | "tint">,
): void {
  const view = thumbnailView(map, size);
  const tall = heroHeight(map);
  onMap(pen, view, () => {
    drawBuilding(pen, view, palette, map, { isFlat: true, art, tint });
    if (!isInside(map, map.start)) return;
    if (view.scale >= DETAIL_SCALE) {
      const script = scriptOf(map, [], []);
      return drawFigure(pen, stanceAt(script, 0), script.body.height);
    }
    const at = [map.start.x + 0.5, map.start.y + 1 - tall / 2] as const;
    const radius = Math.max(0.45, 1.5 / view.scale);
    disc(pen, palette.route, at, radius, radius * tall);
  });
}

function drawHitbox(pen: Pen, [x, y]: XY, body: Size, scale: number, { route }: Palette): void {
  pen.strokeStyle = `${route}99`;
  pen.lineWidth = 1 / scale;
  pen.strokeRect(x - body.width / 2, y - body.height, body.width, body.height);
}

/** Stands in for a figure that would be too small to see. */
function drawBeacon(pen: Pen, x: number, y: number, scale: number, { route }: Palette): void {
  placed(pen, [x, y], 1 / scale, () => {
    glow(pen, route, [0, 0], 22, 0.7);
    disc(pen, "#ffffff", [0, 0], 7);
    disc(pen, route, [0, 0], 5);
  });
}

function drawOffer(pen: Pen, { x, y, number }: Offer, isHinted: boolean, palette: Palette): void {
  const { ink, paper } = palette;
  const radius = number === undefined && !isHinted ? 0.1 : 0.25;
  if (isHinted) glow(pen, EXIT_GREEN, [x, y], 0.9, 0.9);
  disc(pen, paper, [x, y], radius + 0.04);
  disc(pen, isHinted ? EXIT_GREEN : ink, [x, y], radius);
  if (number !== undefined) label(pen, isHinted ? "#ffffff" : paper, [x, y], 0.36, String(number));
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
