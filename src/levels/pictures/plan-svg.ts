/** A plan as an SVG picture with SMIL animation. A viewer without SMIL shows the whole route. */
import type { Action, Posture } from "../rules/action.js";
import { EMPTY } from "../rules/cell-kinds.js";
import { type LevelMap, type Point, settingOf } from "../rules/map.js";
import { indexOf, pointOf } from "../rules/state.js";
import { mapSvg, SMASHABLE_FILL, tint } from "./map-svg.js";
import { type Waypoint, routeOf } from "./route.js";
import { element, PALETTE, rounded, svgDocument, textElement } from "./svg.js";

const SECONDS_PER_STEP = 0.4;
const LONGEST_SECONDS = 90;
/** How long the animation pauses before the plan and after it, in steps. */
const PAUSE = 2;
const FOOTER = 52;
const LEAST_WIDTH = 420;

type Route = readonly Waypoint[];

/** Values, and the steps at which they are reached. */
type Frame = readonly [step: number, value: string];

type Animator = (
  attribute: string,
  calcMode: "discrete" | "linear",
  frames: readonly Frame[],
) => string;

const BODIES = {
  standing: "M.5 -.3V.4M.5 .4L.26 .95M.5 .4L.74 .95M.18 .25L.5 -.15L.82 .25",
  crouching: "M.5 .45V.72M.5 .72L.2 .95M.5 .72L.8 .95M.2 .68L.5 .5L.8 .68",
} as const;
const HEAD_HEIGHTS = { standing: "-.58", crouching: ".26" } as const;

/** `stuck` has a 1 for each cell to mark as a softlock. */
export function planSvg(
  map: LevelMap,
  plan: readonly Action[],
  title: string,
  stuck?: Uint8Array,
): string {
  const route = routeOf(map, plan);
  const animate = animator(plan.length);
  const margin = marginFor(map, route);
  const scale = Math.max(6, Math.min(30, Math.floor(900 / (map.width + 2 * margin))));
  const width = Math.max(LEAST_WIDTH, (map.width + 2 * margin) * scale);
  const height = (map.height + 2 * margin) * scale;
  const transform = `translate(${(width - map.width * scale) / 2} ${margin * scale}) scale(${scale})`;
  const drawing = routeSvg(map, route, stuck ? tint(map, stuck, PALETTE.stuck) : "", animate);
  const captions = plan.map(({ name }, step) => {
    const place = { x: 16, y: height + 38, visibility: "hidden" };
    const shown = animate("visibility", "discrete", [
      [-PAUSE, "hidden"],
      [step, "visible"],
      [step + 1, "hidden"],
    ]);
    return textElement("text", place, `${step + 1}. ${name}`, shown);
  });
  const heading = textElement("text", { x: 16, y: height + 16, "font-weight": 600 }, title);
  const parts = [element("g", { transform }, drawing), heading, ...captions];
  return svgDocument(width, height + FOOTER, title, parts);
}

/** A route on its map, one unit to a cell, over some marks. With no animator it is a still picture. */
export function routeSvg(
  map: LevelMap,
  route: Route,
  marks: string,
  animate: Animator = () => "",
): string[] {
  return [
    ...mapSvg(withoutSmashed(map, route)),
    ...route.flatMap(({ smashed }, step) => smashed.map((at) => smashing(at, step, animate))),
    marks,
    ...coins(map, route, animate),
    trail(map, route),
    figure(route, animate),
  ];
}

/** Cells of room around the map, for the way out and for jumps above its top. */
export function marginFor({ width, height }: LevelMap, route: Route): number {
  const need = ({ x, y }: Point): number => Math.max(-x, 1 - y, x + 1 - width, y + 1 - height);
  let [most, atEnd] = [1, 0];
  for (const waypoint of route) {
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
    const list = (make: (frame: Frame) => string): string => frames.map(make).join(";");
    return element(moves ? "animateTransform" : "animate", {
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

function withoutSmashed(map: LevelMap, route: Route): LevelMap {
  const cells = map.cells.slice();
  for (const { smashed } of route) for (const cell of smashed) cells[indexOf(map, cell)] = EMPTY;
  return { ...map, cells };
}

/** A cell that fades to a trace of itself during the action that leads to waypoint `step`. */
function smashing({ x, y }: Point, step: number, animate: Animator): string {
  const fade = animate("opacity", "discrete", [
    [-PAUSE, "1"],
    [step - 0.6, ".25"],
  ]);
  return element("rect", { x, y, width: 1, height: 1, fill: SMASHABLE_FILL, opacity: 0.25 }, [
    fade,
  ]);
}

/** Every coin. One that the plan takes fades to a trace of itself then. */
function coins(map: LevelMap, route: Route, animate: Animator): string[] {
  const takenAt = new Map(
    route.flatMap(({ coins = [] }, step) => coins.map((at) => [indexOf(map, at), step] as const)),
  );
  return Array.from(settingOf(map).coins, (cell) => {
    const { x, y } = pointOf(map, cell);
    const disc = { cx: x + 0.5, cy: y + 0.5, r: 0.28, fill: PALETTE.coin };
    const fade = animate("opacity", "discrete", [
      [-PAUSE, "1"],
      [takenAt.get(cell) ?? 0, ".2"],
    ]);
    const rim = { stroke: PALETTE.crack, "stroke-width": 0.06 };
    return element("circle", { ...disc, ...rim }, takenAt.has(cell) ? [fade] : []);
  });
}

/** The position halfway through a move. A move across a gap or up a ledge is drawn as an arc. */
function midway(from: Point, to: Point): Point {
  const lift = Math.abs(to.x - from.x) > 1 || (to.x !== from.x && to.y < from.y) ? 0.4 : 0;
  return { x: (from.x + to.x) / 2, y: rounded((from.y + to.y) / 2 - lift) };
}

/** The places of the feet at each waypoint and between them, each with its time in steps. */
function positions(route: Route): (readonly [step: number, feet: Point])[] {
  return route.flatMap((to, step) => {
    if (to.isLinked) return [[step - 0.01, route[step - 1]] as const, [step, to] as const];
    const way =
      step > 0 ? (to.arc ?? [...(to.through ?? [midway(route[step - 1], to)]), to]) : [to];
    return way.map((feet, index) => [step - 1 + (index + 1) / way.length, feet] as const);
  });
}

function trail(map: LevelMap, route: Route): string {
  const [{ width }, { edges }] = [map, settingOf(map)];
  const pen = {
    transform: "translate(.5 .6)",
    fill: "none",
    stroke: PALETTE.route,
    "stroke-width": 0.12,
    "stroke-dasharray": ".01 .28",
    "stroke-linecap": "round",
  };
  const points = positions(route).map(([, feet]) => feet);
  const linked = new Set<Point>(route.filter(({ isLinked }) => isLinked));
  const isApart = (at: number): boolean =>
    linked.has(points[at]) ||
    (edges.left === "wrap" && Math.abs(points[at].x - points[at - 1].x) > width / 2 - 1);
  const d = points.map(({ x, y }, at) => `${at === 0 || isApart(at) ? "M" : "L"}${x},${y}`);
  return element("path", { d: d.join(""), ...pen });
}

function figure(route: Route, animate: Animator): string {
  const [{ x, y, posture }] = route;
  const moves = positions(route).map(([step, feet]): Frame => [step, `${feet.x} ${feet.y}`]);
  const [end, last] = moves[moves.length - 1];
  const places: Frame[] = [[-PAUSE, `${x} ${y}`], ...moves, [end + PAUSE, last]];
  const byPosture = (attribute: string, values: Record<Posture, string>): string => {
    const changes = route.flatMap(({ posture }, step): Frame[] =>
      posture === route[step - 1]?.posture
        ? []
        : [[step > 0 ? step - 0.8 : -PAUSE, values[posture]]],
    );
    return animate(attribute, "discrete", changes);
  };
  const limbs = { fill: "none", stroke: PALETTE.ink, "stroke-width": 0.15 };
  const head = { cx: 0.5, cy: HEAD_HEIGHTS[posture], r: 0.24 };
  return element("g", { transform: `translate(${x} ${y})`, "stroke-linecap": "round" }, [
    animate("transform", "linear", places),
    element("path", { d: BODIES[posture], ...limbs }, [byPosture("d", BODIES)]),
    element("circle", head, [byPosture("cy", HEAD_HEIGHTS)]),
  ]);
}
