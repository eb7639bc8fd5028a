/** What a plan leaves on the map: its route, its shards, and the sign where it ends. */
import { scatter } from "../../state/numbers.js";
import { box, label, type Pen, placed, polygon, type XY } from "../../ui/pen.js";
import type { Script } from "../stage/script.js";
import { DETAIL_SCALE } from "./building.js";
import { IMPACT, placeAt } from "./motion.js";
import type { Palette } from "./palette.js";

const SHARDS_PER_CELL = 16;

/** The route up to a position, as a path half a cell above the ground. */
function traceRoute(pen: Pen, script: Script, position: number, scale: number): void {
  const { plan } = script;
  const reach = (step: number, part: number): void => {
    const [x, y] = placeAt(script, step, part);
    pen.lineTo(x, y - 0.5);
  };
  pen.beginPath();
  reach(0, 0);
  for (let step = 0; step < position; step++) {
    const end = Math.min(1, position - step);
    if (["jump", "clamber"].includes(script.gaits[step])) {
      const pieces = Math.ceil(
        Math.min(scale / 2, 12 + 2 * (script.route[step + 1].through?.length ?? 0)),
      );
      for (let piece = 1; piece <= pieces; piece++) reach(step, (end * piece) / pieces);
    } else if (plan[step].uses?.sort === "link" && end === 1) {
      const [x, y] = placeAt(script, step + 1, 0);
      pen.moveTo(x, y - 0.5);
    } else if (plan[step + 1] !== plan[step] || step + 1 >= position) reach(step, end);
  }
}

/** Dots for the whole route, and a line for the part that is done. `scale` is pixels per cell. */
export function drawRoute(
  pen: Pen,
  script: Script,
  position: number,
  scale: number,
  { route, paper }: Palette,
): void {
  const isNear = scale >= DETAIL_SCALE && script.plan.length < 400;
  pen.save();
  traceRoute(pen, script, script.plan.length, scale);
  if (scale < DETAIL_SCALE) {
    pen.strokeStyle = paper;
    pen.lineWidth = 6 / scale;
    pen.stroke();
  }
  pen.strokeStyle = route;
  pen.lineWidth = Math.max(0.13, 2.5 / scale);
  pen.setLineDash(isNear ? [0, 1 / 3] : []);
  pen.stroke();
  pen.setLineDash([]);
  pen.globalAlpha = 0.55;
  pen.lineWidth = Math.max(0.13, 4 / scale);
  traceRoute(pen, script, position, scale);
  pen.stroke();
  pen.restore();
}

/** Shards fly during their action, then stay where the pane was, so they show at any later position. */
export function drawShards(
  pen: Pen,
  { route, facings }: Script,
  position: number,
  palette: Palette,
): void {
  for (let step = 0; step + IMPACT <= position; step++) {
    const age = Math.min(1, (position - step - IMPACT) / (1 - IMPACT));
    for (const { x, y } of route[step + 1].smashed) {
      drawFrame(pen, [x, y], palette);
      if (age < 1) drawBurst(pen, [x, y], age, facings[step + 1], palette);
    }
  }
}

/** The splinters left in two corners. */
function drawFrame(pen: Pen, corner: XY, { glassEdge }: Palette): void {
  placed(pen, corner, 1, () => {
    polygon(pen, `${glassEdge}88`, [0, 0], [0.4, 0], [0.14, 0.1], [0, 0.32]);
    polygon(pen, `${glassEdge}88`, [1, 1], [0.55, 1], [0.85, 0.88], [1, 0.66]);
  });
}

function drawBurst(pen: Pen, [x, y]: XY, age: number, facing: number, palette: Palette): void {
  for (let shard = 0; shard < SHARDS_PER_CELL; shard++) {
    const luck = (salt: number): number => scatter(x * 31 + y, shard * 5 + salt);
    const across = luck(0) + age * (facing * 1.1 + 3 * (luck(1) - 0.5));
    const down = luck(2) - age * 2 * luck(3) + 2.2 * age * age;
    placed(pen, [x + across, y + down], 0.12 + 0.2 * luck(4), () => {
      pen.globalAlpha = 1 - age ** 3;
      pen.rotate(shard + age * 9 * (luck(1) - 0.5));
      const color = [palette.glassEdge, palette.glass, "#d9f8ff"][shard % 3];
      polygon(pen, color, [-0.6, 0.5], [0, -0.9], [0.7, 0.4]);
    });
  }
}

/** Above the place where the route ends. */
export function drawSign(
  pen: Pen,
  script: Script,
  scale: number,
  text: string,
  color: string,
): void {
  const [x, y] = placeAt(script, script.plan.length, 0);
  const size = Math.max(1, 26 / scale);
  const width = 0.26 * text.length;
  placed(pen, [x, y - (script.isSmall ? 1.15 : 2.05)], size, () => {
    polygon(pen, color, [-0.12, -0.16], [0.12, -0.16], [0, 0]);
    box(pen, color, [-width / 2, -0.6], [width, 0.46], 0.1);
    label(pen, "#ffffff", [0, -0.37], 0.33, text);
  });
}
