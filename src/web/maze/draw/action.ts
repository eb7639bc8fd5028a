/** What both boards show of a move: your sight, your hurl and you. */
import { type Direction, DIRECTIONS, type Point } from "../../../maze/protocol/direction.js";
import { parseReply } from "../../../maze/protocol/reply.js";
import { look } from "../../../maze/rules/game.js";
import { pointOf } from "../../../maze/rules/maze.js";
import { type Monster, monstersOf } from "../../../maze/rules/monster-state.js";
import { mix, smooth } from "../../state/numbers.js";
import { disc, glow, line, type Pen, placed, type XY } from "../../ui/pen.js";
import { ahead } from "../state/memory.js";
import type { Moment } from "../state/recording.js";
import { xyOf } from "./ground.js";
import { JUICE, type Palette, RESCUE } from "./palette.js";
import { drawMonster, drawYou } from "./sprites.js";

/** One instant of a game, as it is to be drawn. */
export interface DrawState {
  readonly moment: Moment;
  /** How far the next move has been animated, from 0 to 1. */
  readonly part: number;
  readonly palette: Palette;
}

export interface ScaledState extends DrawState {
  /** The size of sprites, in squares: in a small picture they outgrow their square. */
  readonly sprite: number;
}

export interface Glide {
  readonly at: XY;
  readonly gaze: XY;
}

export function glide(from: Point, to: Point, part: number): Glide {
  const at: XY = [mix(from.column, to.column, part), mix(from.row, to.row, part)];
  return { at, gaze: [to.column - from.column, to.row - from.row] };
}

export function yourGlide({ game, next }: Moment, part: number): Glide {
  return glide(pointOf(game.you), pointOf((next?.game ?? game).you), part);
}

/** The last square that can be seen in a direction. */
function sightEnd({ game }: Moment, direction: Direction): XY {
  const { length, end } = look(game).rays[direction];
  return xyOf(ahead(pointOf(game.you), direction, length + (end === "wall" ? 0 : 1)));
}

export function drawSight(pen: Pen, { moment, part, palette }: ScaledState): void {
  if (moment.game.outcome !== "playing") return;
  pen.save();
  pen.globalAlpha = 0.6;
  pen.strokeStyle = palette.beam;
  pen.lineWidth = 1.05;
  pen.beginPath();
  for (const direction of DIRECTIONS) {
    pen.moveTo(...xyOf(pointOf(moment.game.you)));
    pen.lineTo(...sightEnd(moment, direction));
  }
  pen.stroke();
  pen.restore();
  glow(pen, palette.beam, yourGlide(moment, part).at, 3.5, 0.4);
}

export function drawAim(pen: Pen, { moment }: ScaledState, direction: Direction): void {
  const you = pointOf(moment.game.you);
  pen.save();
  pen.setLineDash([0, 0.45]);
  line(pen, "#e86a00", 0.28, xyOf(ahead(you, direction)), xyOf(you), sightEnd(moment, direction));
  pen.restore();
}

/** An arrow for the step that would have saved a lost game. */
export function drawRescue(pen: Pen, { moment, part, sprite }: ScaledState): void {
  if (!moment.rescue || part > 0) return;
  const { step } = parseReply(moment.rescue[0]);
  placed(pen, xyOf(pointOf(moment.game.you)), sprite, () => {
    pen.rotate((step * Math.PI) / 2);
    for (const [color, width] of [
      ["#ffffff", 0.32],
      [RESCUE, 0.17],
    ] as const) {
      line(pen, color, width, [0, -0.6], [0, -1.1]);
      line(pen, color, width, [-0.28, -0.86], [0, -1.14], [0.28, -0.86]);
    }
  });
}

/** Draws the monsters that `isShown` picks. One on your square leans out from behind you. */
export function drawMonsters(
  pen: Pen,
  { moment, part, sprite }: ScaledState,
  isShown: (monster: Monster) => boolean,
): void {
  const { game, next } = moment;
  const later = monstersOf(next?.game ?? game);
  const [x, y] = yourGlide(moment, part).at;
  const isMeal = (next?.game ?? game).outcome === "eaten";
  monstersOf(game).forEach((monster, index) => {
    if (!isShown(monster)) return;
    const { at, gaze } = glide(pointOf(monster.square), pointOf(later[index].square), part);
    const lean = isMeal ? 0 : sprite * Math.max(0, 1 - Math.hypot(at[0] - x, at[1] - y));
    placed(pen, [at[0] - 0.45 * lean, at[1] - 0.6 * lean], sprite, () =>
      drawMonster(pen, gaze, monster.held),
    );
  });
}

export function drawPlayer(pen: Pen, { moment, part, sprite }: ScaledState): void {
  const { at, gaze } = yourGlide(moment, part);
  const hurl = moment.next?.reply.hurl;
  if (hurl && hurl.units > 0 && moment.game.flask > 0 && part > 0) {
    const [x, y] = sightEnd(moment, hurl.direction);
    for (let drop = 0; drop < 5; drop++) {
      const flown = smooth(part * 1.5 - drop * 0.08);
      disc(pen, JUICE, [mix(at[0], x, flown), mix(at[1], y, flown)], sprite * (0.32 - 0.05 * drop));
    }
  }
  placed(pen, at, sprite, () => {
    if (moment.game.outcome !== "eaten") return drawYou(pen, gaze);
    glow(pen, "#ff2d55", [0, 0], 2.2, 0.8);
    placed(pen, [0, 0], 1.3, () => drawMonster(pen, [0, 0], 0));
  });
}
