/** A failure's picture for the HTML report: a close-up of the trouble, and the whole level if that is more. */
import { printable } from "../../../../base/text.js";
import type { Evidence } from "../../../../levels/check/report.js";
import { eventsOf } from "../../../../levels/explain/story.js";
import { tint } from "../../../../levels/pictures/map-svg.js";
import { type Frame, legendOf } from "../../../../levels/pictures/picture.js";
import { marginFor, routeSvg } from "../../../../levels/pictures/plan-svg.js";
import { routeOf } from "../../../../levels/pictures/route.js";
import { element, escapeXml, PALETTE, textElement } from "../../../../levels/pictures/svg.js";
import { type LevelMap, type Point, settingOf } from "../../../../levels/rules/map.js";
import { indexOf } from "../../../../levels/rules/state.js";

/** In cells. So many are legible on a phone. */
const CLOSE_UP = { width: 42, height: 26 };
/** A side that is no longer than this is left whole. */
const UNCUT = { width: 72, height: 40 };
/** In pixels. */
const LARGEST_CELL = 26;
const TALLEST = 600;
const ENLARGED_CELL = 14;
const MOST_RINGS = 200;
const REACHED = "#4fd18f";

/** `id` is unique in the page, and `label` says what is shown. */
export function figureOf(map: LevelMap, evidence: Evidence, id: string, label: string): string {
  const { plan = [], reach, points } = evidence;
  const route = routeOf(map, plan);
  const margin = marginFor(map, route);
  const [width, height] = [map.width + 2 * margin, map.height + 2 * margin];
  const whole = { x: -margin, y: -margin, width, height };
  const near = around(points.at(0) ?? map.start, whole);
  const drawing = element("g", { id, fill: PALETTE.ink }, [
    ...routeSvg(map, route, reach ? tint(map, reach.cells, REACHED) : ""),
    ...roomNames(map),
    ...points.slice(0, MOST_RINGS).map(ring),
    ...numbers(eventsOf(map, plan).map(({ steps }) => route[steps])),
  ]);
  const again = element("use", { href: `#${id}` });
  const all = `whole level, ${map.width} by ${map.height} cells`;
  const cell = Math.min(LARGEST_CELL, TALLEST / near.height);
  const views = [view(near, cell, label, [drawing])];
  const isCut = near.width < width || near.height < height;
  const isBeside = isCut && width < 1.2 * height;
  if (isCut) {
    const box = element("rect", { ...near, fill: "none", stroke: PALETTE.stuck, class: "box" });
    // Beside the close-up it is as tall as that, and below it half as tall at most.
    const small = (near.height * cell) / height / (isBeside ? 1 : 2);
    views.push(view(notTooThin(whole), small, `The ${all}`, [again, box]));
  }
  const layout = !isBeside ? "below" : 3 * width < height ? "beside" : "beside roomy";
  const figure = `<figure><div class="${layout}">${views.join("")}</div>
<figcaption>${legendFor(map, evidence)}</figcaption></figure>`;
  if (!isCut && width <= CLOSE_UP.width) return figure;
  return `${figure}<details${isCut ? "" : ' class="phone"'}><summary>Enlarge the ${all}</summary>
<div class="pane" tabindex="0">${view(whole, ENLARGED_CELL, `The ${all}`, [again])}</div></details>`;
}

function view({ x, y, width, height }: Frame, cell: number, name: string, parts: string[]): string {
  const size = {
    viewBox: `${x} ${y} ${width} ${height}`,
    width: width * cell,
    height: height * cell,
  };
  return element("svg", { ...size, role: "img", "aria-label": name }, parts);
}

function around(centre: Point, whole: Frame): Frame {
  const cut = (axis: "x" | "y", side: "width" | "height"): number[] => {
    const size = whole[side] > UNCUT[side] ? CLOSE_UP[side] : whole[side];
    const last = whole[axis] + whole[side] - size;
    return [Math.max(whole[axis], Math.min(centre[axis] - (size >> 1), last)), size];
  };
  const [[x, width], [y, height]] = [cut("x", "width"), cut("y", "height")];
  return { x, y, width, height };
}

function notTooThin({ x, y, width, height }: Frame): Frame {
  const [across, down] = [Math.max(width, height >> 3), Math.max(height, width >> 5)];
  return { x: x - (across - width) / 2, y: y - (down - height) / 2, width: across, height: down };
}

function ring({ x, y }: Point): string {
  const pen = { fill: "none", stroke: PALETTE.stuck, "stroke-width": 0.17 };
  return element("circle", { cx: x + 0.5, cy: y + 0.5, r: 0.8, ...pen });
}

/** Each event of the story has its number where the hero is at the time. */
function numbers(places: readonly Point[]): string[] {
  const byPlace = new Map<string, number[]>();
  for (const [at, { x, y }] of places.entries()) {
    const place = `translate(${x + 0.6} ${y + 0.3})`;
    byPlace.set(place, [...(byPlace.get(place) ?? []), at + 1]);
  }
  const pen = { fill: PALETTE.route, stroke: "#fff", "font-size": 0.7, class: "label" };
  return Array.from(byPlace, ([transform, all]) =>
    textElement("text", { transform, ...pen }, all.join(",")),
  );
}

/** What the rings stand for. */
function ringed(map: LevelMap, { plan, reach, points }: Evidence): string {
  if (plan) return "stuck from here on";
  const { coins, goals } = settingOf(map);
  const meanings = points.map((point) => {
    const cell = indexOf(map, point);
    if (point === reach?.miss?.to) return "the nearest miss";
    if (reach?.cells[cell]) return "the hero gets no further";
    return coins.has(cell) || goals.has(cell) ? "out of reach" : "stays shut";
  });
  return [...new Set(meanings)].join(", or ");
}

/** The story gives each place by its room. A name shrinks to fit. */
function roomNames(map: LevelMap): string[] {
  return (map.setting?.world?.rooms ?? []).map(({ name, x, y, width }) => {
    const size = Math.min(0.75, (1.5 * width) / name.length);
    const place = { x: x + 0.25, y: y + 0.72, "font-size": size, stroke: "#fff", class: "label" };
    return textElement("text", place, printable(name));
  });
}

function legendFor(map: LevelMap, evidence: Evidence): string {
  const { plan, reach, points } = evidence;
  const { goals, coins } = settingOf(map);
  const key = (sign: string, colour: string, meaning: string): string =>
    `<span><b aria-hidden="true" style="color:${colour}">${sign}</b> ${escapeXml(meaning)}</span>`;
  const reached = `${reach?.exact ? "can" : "may"} be reached${plan ? " from there" : ""}`;
  const letters = legendOf(map).flatMap((it) => [
    ...it.matchAll(/^(\w) (item|door|lock|switch|link)$/g),
  ]);
  return [
    points.length > 0 && key("◯", PALETTE.stuck, ringed(map, evidence)),
    plan?.length && key("•••", PALETTE.route, "route"),
    reach && key("■", `${REACHED}80`, reached),
    goals.size > 0 && key("⚑", PALETTE.goal, "goal"),
    coins.size > 0 && key("●", PALETTE.coin, "coin"),
    ...letters.map(([, letter, meaning]) => key(letter, PALETTE.ladder, meaning)),
  ]
    .filter(Boolean)
    .join("");
}
