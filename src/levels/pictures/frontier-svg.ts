import type { Frontier } from "../frontier.js";
import type { PricedPlan } from "../solution.js";
import { percentageOf, spread } from "./frontier-text.js";
import { element, PALETTE, rounded, svgDocument, textElement } from "./svg.js";

const WIDTH = 640;
const HEIGHT = 380;
const AXES = { left: 76, right: 610, top: 52, bottom: 324 };
const INSET = 20;

interface Dot {
  readonly x: number;
  readonly y: number;
  readonly point: PricedPlan;
}

const TITLES = {
  optimal: "Best chance for each effort",
  hopeless: "There is no hope!",
  unknown: "Best chance for each effort (incomplete)",
} as const;

export function frontierSvg({ status, points }: Frontier): string {
  const { left, right, top, bottom } = AXES;
  const dots = spread(points).map(({ across, up }, index) => ({
    x: rounded(left + INSET + across * (right - left - 2 * INSET)),
    y: rounded(bottom - INSET - up * (bottom - top - INSET)),
    point: points[index],
  }));
  const stairs = dots.map(({ x, y }, index) => (index === 0 ? `M${x} ${y}` : `H${x}V${y}`));
  return svgDocument(WIDTH, HEIGHT, TITLES[status], [
    textElement("text", { x: left, y: 30, "font-weight": 600 }, TITLES[status]),
    textElement("text", { x: right, y: bottom + 42, "text-anchor": "end" }, "effort"),
    element("path", { d: `M${left} ${top}V${bottom}H${right}`, fill: "none", stroke: PALETTE.ink }),
    ...spaced(dots, "x", 40).map(effortTick),
    ...spaced(dots, "y", 18).map(chanceTick),
    element("path", { d: stairs.join(""), fill: "none", stroke: PALETTE.route, "stroke-width": 2 }),
    ...dots.map(({ x, y, point }) =>
      element("circle", { cx: x, cy: y, r: 5, fill: PALETTE.route }, [
        textElement("title", {}, `effort ${point.effort}, chance ${point.chance}`),
      ]),
    ),
  ]);
}

/** The dots whose labels do not run into each other along one axis. */
function spaced(dots: readonly Dot[], axis: "x" | "y", gap: number): Dot[] {
  const kept: Dot[] = [];
  for (const dot of dots) {
    if (Math.abs(dot[axis] - (kept.at(-1)?.[axis] ?? Infinity)) >= gap) kept.push(dot);
  }
  return kept;
}

function effortTick({ x, point }: Dot): string {
  const place = { x, y: AXES.bottom + 20, "text-anchor": "middle" };
  return textElement("text", place, String(point.effort));
}

function chanceTick({ y, point }: Dot): string {
  const place = { x: AXES.left - 8, y: y + 5, "text-anchor": "end" };
  const guide = element("path", { d: `M${AXES.left} ${y}H${AXES.right}`, stroke: PALETTE.faint });
  return guide + textElement("text", place, percentageOf(point));
}
