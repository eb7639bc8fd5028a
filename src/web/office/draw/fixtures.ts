/** Items, doors, locks, switches and links. Those of one name share a colour. */
import { type Fixtures, isShut } from "../../../levels/rules/fixtures.js";
import { pointOf } from "../../../levels/rules/state.js";
import { box, disc, line, type Pen, placed } from "../../ui/pen.js";
import { ownColor } from "./palette.js";
import type { Site } from "./site.js";

const OUTLINE = "#1d2440";
const BY_WORD = Object.entries({
  red: "#f0503c",
  green: "#2fb36b",
  blue: "#3f86f5",
  yellow: "#f2c21b",
  gold: "#f2c21b",
  orange: "#f5902b",
  purple: "#a566ee",
  silver: "#b6c0d8",
  key: "#f2c21b",
});

const palettes = new WeakMap<Fixtures, Map<string, string>>();

/** A name that says no colour gets the next of a few. `all` are the fixtures at the start. */
export function colorOf(all: Fixtures, name: string): string {
  const known = palettes.get(all) ?? new Map<string, string>();
  const words = name.toLowerCase().split(/[^a-z]+/);
  const said = BY_WORD.find(([word]) => words.includes(word))?.[1];
  const isTaken = said !== undefined && [...known.values()].includes(said);
  if (!known.has(name)) known.set(name, said && !isTaken ? said : ownColor(known.size + 2));
  palettes.set(all, known);
  return known.get(name) as string;
}

function drawKey(pen: Pen, color: string): void {
  for (const [ink, more] of [
    [OUTLINE, 0.07],
    [color, 0],
  ] as const) {
    line(pen, ink, 0.12 + more, [0.4, 0.5], [0.84, 0.5], [0.84, 0.68]);
    line(pen, ink, 0.1 + more, [0.66, 0.5], [0.66, 0.64]);
    disc(pen, ink, [0.3, 0.5], 0.19 + more / 2);
  }
  disc(pen, OUTLINE, [0.28, 0.5], 0.07);
}

function drawGate(pen: Pen, color: string, isLock: boolean, isClosed: boolean): void {
  if (!isClosed) {
    pen.setLineDash([0.1, 0.14]);
    return line(
      pen,
      color,
      0.07,
      [0.07, 0.07],
      [0.93, 0.07],
      [0.93, 0.93],
      [0.07, 0.93],
      [0.07, 0.07],
    );
  }
  box(pen, OUTLINE, [0, 0], [1, 1], 0.1);
  box(pen, color, [0.05, 0.05], [0.9, 0.9], 0.07);
  if (isLock) {
    disc(pen, OUTLINE, [0.5, 0.4], 0.13);
    box(pen, OUTLINE, [0.44, 0.42], [0.12, 0.32], 0.04);
  } else for (const x of [0.22, 0.45, 0.68]) box(pen, `${OUTLINE}99`, [x, 0.14], [0.1, 0.72], 0.05);
}

function drawSwitch(pen: Pen, color: string, isOn: boolean): void {
  const knob = [isOn ? 0.76 : 0.24, 0.3] as const;
  line(pen, "#8791b5", 0.1, [0.5, 0.8], knob);
  box(pen, OUTLINE, [0.2, 0.7], [0.6, 0.26], [0.14, 0.14, 0.03, 0.03]);
  box(pen, color, [0.25, 0.75], [0.5, 0.16], [0.1, 0.1, 0, 0]);
  disc(pen, OUTLINE, knob, 0.17);
  disc(pen, color, knob, 0.13);
}

function drawLink(pen: Pen, color: string): void {
  disc(pen, color, [0.5, 0.5], 0.38, 0.46);
  disc(pen, OUTLINE, [0.5, 0.5], 0.28, 0.36);
  disc(pen, `${color}99`, [0.5, 0.5], 0.15, 0.22);
}

/** `all` are those at the start, so a lock that is gone leaves its frame. From afar each is a block of colour. */
export function drawFixtures(
  pen: Pen,
  site: Site,
  all: Fixtures,
  now: Fixtures,
  isNear: boolean,
): void {
  const at = (cell: number, name: string, draw: (color: string) => void, isSeen = true): void => {
    const { x, y } = pointOf(site.map, cell);
    const color = colorOf(all, name);
    if (x < site.left || x >= site.right || y < site.top || y >= site.bottom) return;
    if (isNear) placed(pen, [x, y], 1, () => draw(color));
    else if (isSeen) box(pen, color, [x, y], [1, 1]);
  };
  for (const [cell, { name, sort }] of [...all.doors, ...all.locks]) {
    const isClosed = isShut(now, cell);
    at(cell, name, (color) => drawGate(pen, color, sort === "lock", isClosed), isClosed);
  }
  for (const [cell, { name, to }] of all.links) {
    if (!all.links.has(to)) at(to, name, (color) => disc(pen, `${color}88`, [0.5, 0.8], 0.4, 0.14));
    at(cell, name, (color) => drawLink(pen, color));
  }
  for (const [cell, [{ name }]] of all.switches)
    at(cell, name, (color) => drawSwitch(pen, color, now.on.has(name)));
  for (const [cell, [{ name }]] of all.items)
    at(cell, name, (color) => now.items.has(cell) && drawKey(pen, color), now.items.has(cell));
}
