/** The escapee: shirt, tie and all. */
import { box, disc, line, type Pen, placed, polygon, type XY } from "../../ui/pen.js";
import type { Stance } from "./motion.js";

const OUTLINE = "#1d2440";
const SKIN = "#f5b98c";
const TRUNK = 0.5;
/** A hero of one cell has a larger head, so that the face can still be read. */
const SMALL_HEAD = 1.4;

/** The knee or elbow of a limb with two bones of one length. `bend` picks the side. */
function joint([x, y]: XY, [toX, toY]: XY, bone: number, bend: number): XY {
  const span = Math.hypot(toX - x, toY - y) || 1e-6;
  const out = (bend * Math.sqrt(Math.max(0, bone ** 2 - span ** 2 / 4))) / span;
  return [(x + toX) / 2 + (toY - y) * out, (y + toY) / 2 - (toX - x) * out];
}

function outlined(pen: Pen, color: string, width: number, ...points: XY[]): void {
  line(pen, OUTLINE, width + 0.07, ...points);
  line(pen, color, width, ...points);
}

function drawLeg(pen: Pen, hip: XY, foot: XY, color: string): void {
  outlined(pen, color, 0.17, hip, joint(hip, foot, 0.365, 1), [foot[0], foot[1] - 0.06]);
  outlined(
    pen,
    "#8a4b2a",
    0.08,
    [foot[0] - 0.03, foot[1] - 0.02],
    [foot[0] + 0.13, foot[1] - 0.02],
  );
}

function drawArm(pen: Pen, shoulder: XY, hand: XY, color: string): void {
  outlined(pen, color, 0.12, shoulder, joint(shoulder, hand, 0.27, -1), hand);
  disc(pen, OUTLINE, hand, 0.105);
  disc(pen, SKIN, hand, 0.075);
}

/** Around the hip, upright. */
function drawTrunk(pen: Pen, lean: number, head: number): void {
  outlined(pen, "#ffffff", 0.34, [0, -0.1], [0, 0.08 - TRUNK]);
  const flutter = 0.12 - Math.min(0.5, Math.max(0, lean)) * 0.1;
  polygon(
    pen,
    "#f0382c",
    [0.1, -0.54],
    [0.2, -0.5],
    [flutter + 0.1, -0.2],
    [flutter + 0.02, -0.1],
    [flutter - 0.04, -0.22],
  );
  placed(pen, [0.02, -TRUNK - 0.29 * head], head, () => {
    pen.rotate(-lean * 0.7);
    disc(pen, OUTLINE, [0, 0], 0.285);
    disc(pen, SKIN, [0, 0], 0.25);
    box(pen, "#5b3423", [-0.26, -0.28], [0.52, 0.2], [0.24, 0.2, 0.08, 0]);
    box(pen, "#5b3423", [-0.26, -0.12], [0.15, 0.2], [0, 0, 0.08, 0.1]);
    for (const x of [0.04, 0.17]) disc(pen, OUTLINE, [x, 0.02], 0.028, 0.042);
    line(pen, "#a84a32", 0.03, [0.05, 0.13], [0.1, 0.15], [0.15, 0.13]);
  });
}

/** `height` is in cells. */
export function drawFigure(pen: Pen, { at, facing, pose }: Stance, height: number): void {
  const { hip, lean, feet, hands } = pose;
  const reach = TRUNK - 0.06;
  const shoulder: XY = [hip[0] + reach * Math.sin(lean) - 0.03, hip[1] - reach * Math.cos(lean)];
  placed(pen, at, height / 2, () => {
    pen.scale(facing, 1);
    drawArm(pen, shoulder, hands[1], "#cfd6ea");
    drawLeg(pen, hip, feet[1], "#2f56b8");
    drawLeg(pen, hip, feet[0], "#3f6fe0");
    placed(pen, hip, 1, () => {
      pen.rotate(lean);
      drawTrunk(pen, lean, height < 1.5 ? SMALL_HEAD : 1);
    });
    drawArm(pen, shoulder, hands[0], "#ffffff");
  });
}
