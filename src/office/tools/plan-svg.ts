/** A plan as an SVG picture with SMIL animation. A viewer without SMIL shows the whole route. */
import { chained, joined, mapped, type Pieces, separated } from "../../base/pieces.js";
import type { Action, Posture } from "../rules/action.js";
import { EMPTY } from "../rules/cell-kinds.js";
import { type OfficeMap, type Point, settingOf } from "../rules/map.js";
import { indexOf, pointOf } from "../rules/state.js";
import { mapSvg, SMASHABLE_FILL, tint } from "./map-svg.js";
import { type Waypoint, waypointsOf } from "./route.js";
import { longElement, PALETTE, rounded, svgDocument, textElement } from "./svg.js";

const SECONDS_PER_STEP = 0.4;
const LONGEST_SECONDS = 90;
/** How long the animation pauses before the plan and after it, in steps. */
const PAUSE = 2;
const FOOTER = 52;
const LEAST_WIDTH = 420;

/** A route is walked anew for each part of the picture, as it may be too long to hold. */
type Route = () => Iterable<Waypoint>;

/** Values, and the steps at which they are reached. */
type Frame = readonly [step: number, value: string];

/** Makes an animation. It asks for the frames twice. */
type Animator = (
  attribute: string,
  calcMode: "discrete" | "linear",
  frames: () => Iterable<Frame>,
) => Pieces;

const BODIES = {
  standing: "M.5 -.3V.4M.5 .4L.26 .95M.5 .4L.74 .95M.18 .25L.5 -.15L.82 .25",
  crouching: "M.5 .45V.72M.5 .72L.2 .95M.5 .72L.8 .95M.2 .68L.5 .5L.8 .68",
} as const;
const HEAD_HEIGHTS = { standing: "-.58", crouching: ".26" } as const;

/** `stuck` has a 1 for each cell to mark as a softlock. */
export function planSvg(
  map: OfficeMap,
  plan: readonly Action[],
  title: string,
  stuck?: Uint8Array,
): Pieces {
  const route: Route = () => waypointsOf(map, plan);
  const animate = animator(plan.length);
  const margin = marginFor(map, route);
  const scale = Math.max(6, Math.min(30, Math.floor(900 / (map.width + 2 * margin))));
  const width = Math.max(LEAST_WIDTH, (map.width + 2 * margin) * scale);
  const height = (map.height + 2 * margin) * scale;
  const transform = `translate(${(width - map.width * scale) / 2} ${margin * scale}) scale(${scale})`;
  const drawing = [
    mapSvg(withoutSmashed(map, route)),
    mapped(route(), ({ smashed }, step) => smashed.map((at) => smashing(at, step, animate))),
    stuck ? tint(map, stuck, PALETTE.stuck) : "",
    coins(map, route, animate),
    trail(route),
    figure(route, animate),
  ];
  const captions = mapped(plan, ({ name }, step) => {
    const place = { x: 16, y: height + 38, visibility: "hidden" };
    const shown = animate("visibility", "discrete", () => [
      [-PAUSE, "hidden"],
      [step, "visible"],
      [step + 1, "hidden"],
    ]);
    return textElement("text", place, `${step + 1}. ${name}`, joined(shown));
  });
  const heading = textElement("text", { x: 16, y: height + 16, "font-weight": 600 }, title);
  const parts = chained([longElement("g", { transform }, drawing), heading], captions);
  return svgDocument(width, height + FOOTER, title, parts);
}

/** Cells of room around the map, for the way out and for jumps above its top. */
function marginFor({ width, height }: OfficeMap, route: Route): number {
  const need = ({ x, y }: Point): number => Math.max(-x, 1 - y, x + 1 - width, y + 1 - height);
  let [most, atEnd] = [1, 0];
  for (const waypoint of route()) {
    for (const point of waypoint.through ?? []) most = Math.max(most, need(point));
    atEnd = need(waypoint);
  }
  return Math.max(most, atEnd);
}

function animator(steps: number): Animator {
  const length = steps + 2 * PAUSE;
  const dur = `${rounded(Math.min(LONGEST_SECONDS, length * SECONDS_PER_STEP))}s`;
  return (attributeName, calcMode, frames) => {
    const moves = attributeName === "transform";
    const list = (make: (frame: Frame) => string): Pieces => separated(mapped(frames(), make), ";");
    return longElement(moves ? "animateTransform" : "animate", {
      attributeName,
      ...(moves && { type: "translate" }),
      calcMode,
      values: list(([, value]) => value),
      keyTimes: list(([step]) => `${rounded((step + PAUSE) / length, 6)}`),
      dur,
      repeatCount: "indefinite",
    });
  };
}

function withoutSmashed(map: OfficeMap, route: Route): OfficeMap {
  const cells = map.cells.slice();
  for (const { smashed } of route()) for (const cell of smashed) cells[indexOf(map, cell)] = EMPTY;
  return { ...map, cells };
}

/** A cell that fades to a trace of itself during the action that leads to waypoint `step`. */
function smashing({ x, y }: Point, step: number, animate: Animator): Pieces {
  const fade = animate("opacity", "discrete", () => [
    [-PAUSE, "1"],
    [step - 0.6, ".25"],
  ]);
  return longElement(
    "rect",
    { x, y, width: 1, height: 1, fill: SMASHABLE_FILL, opacity: 0.25 },
    fade,
  );
}

/** Every coin. One that the plan takes fades to a trace of itself then. */
function coins(map: OfficeMap, route: Route, animate: Animator): Pieces {
  const all = settingOf(map).coins;
  if (all.size === 0) return "";
  const takenAt = new Int32Array(map.cells.length).fill(-1);
  let step = 0;
  for (const { coins = [] } of route()) {
    for (const at of coins) takenAt[indexOf(map, at)] = step;
    step++;
  }
  return mapped(all, (cell) => {
    const { x, y } = pointOf(map, cell);
    const disc = { cx: x + 0.5, cy: y + 0.5, r: 0.28, fill: PALETTE.coin };
    const fade = animate("opacity", "discrete", () => [
      [-PAUSE, "1"],
      [takenAt[cell], ".2"],
    ]);
    const rim = { stroke: PALETTE.crack, "stroke-width": 0.06 };
    return longElement("circle", { ...disc, ...rim }, takenAt[cell] < 0 ? undefined : fade);
  });
}

/** The position halfway through a move. A move across a gap or up a ledge is drawn as an arc. */
function midway(from: Point, to: Point): Point {
  const lift = Math.abs(to.x - from.x) > 1 || (to.x !== from.x && to.y < from.y) ? 0.4 : 0;
  return { x: (from.x + to.x) / 2, y: rounded((from.y + to.y) / 2 - lift) };
}

/** The places of the feet at each waypoint and between them, each with its time in steps. */
function* positions(route: Route): Generator<readonly [step: number, feet: Point]> {
  let from: Point | undefined;
  let step = 0;
  for (const to of route()) {
    const way = from ? [...(to.through ?? [midway(from, to)]), to] : [to];
    for (const [index, feet] of way.entries()) yield [step - 1 + (index + 1) / way.length, feet];
    from = to;
    step++;
  }
}

function trail(route: Route): Pieces {
  const pen = {
    transform: "translate(.5 .6)",
    fill: "none",
    stroke: PALETTE.route,
    "stroke-width": 0.12,
    "stroke-dasharray": ".01 .28",
    "stroke-linecap": "round",
  };
  const points = mapped(positions(route), ([, { x, y }]) => `${x},${y}`);
  return longElement("polyline", { points: separated(points, " "), ...pen });
}

function figure(route: Route, animate: Animator): Pieces {
  const [{ x, y, posture }] = route();
  function* places(): Generator<Frame> {
    let frame: Frame = [-PAUSE, `${x} ${y}`];
    yield frame;
    for (const [step, feet] of positions(route)) yield (frame = [step, `${feet.x} ${feet.y}`]);
    yield [frame[0] + PAUSE, frame[1]];
  }
  const byPosture = (attribute: string, values: Record<Posture, string>): Pieces =>
    animate(attribute, "discrete", function* (): Generator<Frame> {
      let before: Posture | undefined;
      let step = 0;
      for (const { posture } of route()) {
        if (posture !== before) yield [before ? step - 0.8 : -PAUSE, values[posture]];
        before = posture;
        step++;
      }
    });
  const limbs = { fill: "none", stroke: PALETTE.ink, "stroke-width": 0.15 };
  const head = { cx: 0.5, cy: HEAD_HEIGHTS[posture], r: 0.24 };
  return longElement("g", { transform: `translate(${x} ${y})`, "stroke-linecap": "round" }, [
    animate("transform", "linear", places),
    longElement("path", { d: BODIES[posture], ...limbs }, byPosture("d", BODIES)),
    longElement("circle", head, byPosture("cy", HEAD_HEIGHTS)),
  ]);
}
