/** Maps as text, with marks on them. */
import { CELL_KINDS, type KindName } from "../rules/cell-kinds.js";
import { cellAt, type OfficeMap, type Point } from "../rules/map.js";
import { cellNow, indexOf, type State } from "../rules/state.js";

/** What a cell of a picture shows, so that a terminal can colour it. */
export type Ink = KindName | "escapee" | "route" | "smashed" | "reachable";

export interface Glyph {
  readonly symbol: string;
  readonly ink: Ink;
}

/** The glyph of every cell. */
export type Scene = (point: Point) => Glyph;

export type Painter = (text: string, ink: Ink) => string;

/** A rectangle of cells, which may reach beyond the map. */
export interface Frame extends Point {
  readonly width: number;
  readonly height: number;
}

const noPaint: Painter = (text) => text;

const CELL_GLYPHS = CELL_KINDS.map(({ name, symbol }): Glyph => ({ symbol, ink: name }));
const SMASHED: Glyph = { symbol: "x", ink: "smashed" };

/** The map in a state: the escapee, and `x` for what has been smashed. */
export function sceneOf(map: OfficeMap, state: State): Scene {
  return (point) => {
    const symbol = bodyAt(state, point);
    if (symbol) return { symbol, ink: "escapee" };
    const kind = cellAt(map, point);
    return kind === cellNow(map, state, point) ? CELL_GLYPHS[kind] : SMASHED;
  };
}

function bodyAt({ feet, posture }: State, { x, y }: Point): string | undefined {
  if (x !== feet.x) return undefined;
  if (y === feet.y) return posture === "standing" ? "|" : "%";
  return y === feet.y - 1 && posture === "standing" ? "o" : undefined;
}

/** Lays marks over a scene of the whole map. The escapee stays on top. */
export function marked(
  map: OfficeMap,
  scene: Scene,
  markAt: (index: number, under: Glyph) => Glyph,
): Scene {
  return (point) => {
    const under = scene(point);
    return under.ink === "escapee" ? under : markAt(indexOf(map, point), under);
  };
}

export function wholeMap({ width, height }: OfficeMap): Frame {
  return { x: 0, y: 0, width, height };
}

/** The part of the map around a point, at most so wide and so high. */
export function frameAround(map: OfficeMap, centre: Point, width: number, height: number): Frame {
  const from = (middle: number, size: number, whole: number): number =>
    Math.max(0, Math.min(middle - (size >> 1), whole - size));
  return {
    x: from(centre.x, width, map.width),
    y: from(centre.y, height, map.height),
    width: Math.min(width, map.width),
    height: Math.min(height, map.height),
  };
}

export function drawScene(scene: Scene, frame: Frame, paint: Painter = noPaint): string[] {
  return Array.from({ length: frame.height }, (_, row) => {
    const runs: { symbols: string[]; ink: Ink }[] = [];
    for (let column = 0; column < frame.width; column++) {
      const { symbol, ink } = scene({ x: frame.x + column, y: frame.y + row });
      const run = runs.at(-1);
      if (run?.ink === ink) run.symbols.push(symbol);
      else runs.push({ symbols: [symbol], ink });
    }
    return runs.map(({ symbols, ink }) => paint(symbols.join(""), ink)).join("");
  });
}

/** The surroundings of one cell, with a pointer to its row and one to its column. */
export function drawPointingAt(map: OfficeMap, state: State, cell: Point): string {
  const near = frameAround(map, cell, 61, 13);
  const x = Math.min(near.x, cell.x);
  const y = Math.min(near.y, cell.y);
  const width = Math.max(near.x + near.width, cell.x + 1) - x;
  const height = Math.max(near.y + near.height, cell.y + 1) - y;
  const rows = drawScene(sceneOf(map, state), { x, y, width, height });
  return [
    ...rows.map((row, index) => `${y + index === cell.y ? ">" : " "} ${row}`),
    `  ${" ".repeat(cell.x - x)}^`,
  ].join("\n");
}
