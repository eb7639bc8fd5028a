/** What a plan leaves on the map: its route, its shards, and the sign where it ends. */
import type { Point } from "../../../levels/rules/map.js";
import { scatter } from "../../state/numbers.js";
import {
  box,
  label,
  line,
  type Pen,
  placed,
  polygon,
  widthOfLabel,
  type XY,
} from "../../ui/pen.js";
import type { Script } from "../stage/script.js";
import { DETAIL_SCALE } from "./building.js";
import { IMPACT, placeAt } from "./motion.js";
import type { Palette } from "./palette.js";

const SHARDS_PER_CELL = 16;

/** Goes on to a place, unless that lies at the other side of a map that wraps round. */
function tracer(pen: Pen, { body }: Script): (place: XY, isFlight?: boolean) => void {
  let last = NaN;
  const lift = Math.min(0.5, body.height / 2);
  return ([x, y], isFlight) => {
    if (isFlight && Math.abs(x - last) > 2) pen.moveTo(x, y - lift);
    else pen.lineTo(x, y - lift);
    last = x;
  };
}

/** A flight that is on offer. */
export function drawArc(
  pen: Pen,
  arc: readonly Point[],
  script: Script,
  scale: number,
  color: string,
): void {
  const reach = tracer(pen, script);
  pen.beginPath();
  for (const { x, y } of arc) reach([x + 0.5, y + 1], true);
  pen.strokeStyle = color;
  pen.lineWidth = 1.5 / scale;
  pen.stroke();
}

/** A dashed line to a ring. It is straight, since no arc gets there. */
export function drawMiss(pen: Pen, from: Point, to: Point, scale: number, { ink }: Palette): void {
  pen.save();
  pen.setLineDash([5 / scale, 6 / scale]);
  line(pen, ink, 2 / scale, [from.x + 0.5, from.y + 0.5], [to.x + 0.5, to.y + 0.5]);
  pen.setLineDash([]);
  pen.beginPath();
  pen.arc(to.x + 0.5, to.y + 0.5, Math.max(0.35, 7 / scale), 0, 2 * Math.PI);
  pen.stroke();
  pen.restore();
}

/** The route up to a position, as a path half a cell above the ground. */
function traceRoute(pen: Pen, script: Script, position: number, scale: number): void {
  const { plan, route } = script;
  const trace = tracer(pen, script);
  const reach = (step: number, part: number): void =>
    trace(placeAt(script, step, part), plan.at(step)?.flight !== undefined);
  pen.beginPath();
  reach(0, 0);
  for (let step = 0; step < position; step++) {
    const end = Math.min(1, position - step);
    const { arc, through } = route[step + 1];
    if (arc ?? ["jump", "clamber"].includes(script.gaits[step])) {
      const pieces = arc?.length ?? Math.ceil(Math.min(scale / 2, 12 + 2 * (through?.length ?? 0)));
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
  const width = widthOfLabel(pen, 0.33, text) + 0.3;
  placed(pen, [x, y - script.body.height - 0.1], size, () => {
    polygon(pen, color, [-0.12, -0.16], [0.12, -0.16], [0, 0]);
    box(pen, color, [-width / 2, -0.6], [width, 0.46], 0.1);
    label(pen, "#ffffff", [0, -0.37], 0.33, text);
  });
}
