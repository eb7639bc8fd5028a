/** Maps as text, with marks on them. */
import { printable } from "../../base/text.js";
import { CELL_KINDS, type CellKind, DEADLY, EMPTY, type KindName } from "../rules/cell-kinds.js";
import { cellAt, isInside, type LevelMap, type Point, roomAt, settingOf } from "../rules/map.js";
import { cellNow, indexOf, type State } from "../rules/state.js";

/** What a cell of a picture shows, so that a terminal can colour it. */
export type Ink =
  KindName | "escapee" | "route" | "smashed" | "reachable" | "coin" | "goal" | "stuck" | "fixture";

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

export const SMASHED: Glyph = { symbol: "x", ink: "smashed" };
const COIN: Glyph = { symbol: "$", ink: "coin" };
const GOAL: Glyph = { symbol: "G", ink: "goal" };

export const FIXTURE_SYMBOLS = {
  items: "k",
  doors: "D",
  locks: "L",
  switches: "S",
  links: "O",
} as const;
const FIXTURE_WORDS = {
  items: "item",
  doors: "door",
  locks: "lock",
  switches: "switch",
  links: "link",
} as const;
export const FIXTURE_LISTS = Object.keys(FIXTURE_SYMBOLS) as (keyof typeof FIXTURE_SYMBOLS)[];

/** The most of a map that goes into a log. */
const EXCERPT = { width: 96, height: 32 } as const;

/** The map in a state: the hero, the goals, the coins left, and `x` for what has been smashed. */
export function sceneOf(map: LevelMap, state: State): Scene {
  const { kinds, coins, goals } = settingOf(map);
  const glyphs = kinds.map(glyphOf);
  return (point) => {
    const symbol = bodyAt(state, point);
    if (symbol) return { symbol, ink: "escapee" };
    const index = isInside(map, point) ? indexOf(map, point) : -1;
    if (coins.has(index) && !state.taken.has(index)) return COIN;
    if (goals.has(index)) return GOAL;
    const list = state.fixtures && FIXTURE_LISTS.find((it) => state.fixtures?.[it].has(index));
    if (list) return { symbol: FIXTURE_SYMBOLS[list], ink: "fixture" };
    if (index < 0 && map.setting?.world) return glyphs[EMPTY];
    const kind = cellAt(map, point);
    return kind === cellNow(map, state, point) ? glyphs[kind] : SMASHED;
  };
}

function glyphOf({ symbol, like = "empty" }: CellKind, kind: number): Glyph {
  if (kind < CELL_KINDS.length) return { symbol, ink: CELL_KINDS[kind].name };
  return { symbol, ink: like === "one-way" ? "solid" : like };
}

/** An entry for each symbol in a picture of this map that the puzzle does not have. */
export function legendOf(map: LevelMap): string[] {
  const { kinds, coins, goals, fixtures } = settingOf(map);
  const added = kinds.filter((_, kind) => kind >= DEADLY && map.cells.includes(kind));
  return [
    ...(goals.size > 0 ? [`${GOAL.symbol} goal`] : []),
    ...(coins.size > 0 ? [`${COIN.symbol} coin`] : []),
    ...FIXTURE_LISTS.filter((it) => fixtures?.[it].size).map(
      (it) => `${FIXTURE_SYMBOLS[it]} ${FIXTURE_WORDS[it]}`,
    ),
    ...added.map(({ symbol, name }) => printable(`${symbol} ${name}`)),
  ];
}

function bodyAt({ feet, posture }: State, { x, y }: Point): string | undefined {
  if (x !== feet.x) return undefined;
  if (y === feet.y) return posture === "standing" ? "|" : "%";
  return y === feet.y - 1 && posture === "standing" ? "o" : undefined;
}

/** Lays marks over a scene of the whole map. The hero, coins, goals and fixtures stay on top. */
export function marked(
  map: LevelMap,
  scene: Scene,
  markAt: (index: number, under: Glyph) => Glyph,
): Scene {
  return (point) => {
    const under = scene(point);
    const stays =
      under.ink === "escapee" || under.ink === "fixture" || under === COIN || under === GOAL;
    return stays ? under : markAt(indexOf(map, point), under);
  };
}

function wholeMap({ width, height }: LevelMap): Frame {
  return { x: 0, y: 0, width, height };
}

/** The part of the map around a point, or of the point's room, at most so wide and so high. */
export function frameAround(map: LevelMap, centre: Point, width: number, height: number): Frame {
  const whole = roomAt(map, centre) ?? wholeMap(map);
  const from = (middle: number, size: number, first: number, most: number): number =>
    first + Math.max(0, Math.min(middle - first - (size >> 1), most - size));
  return {
    x: from(centre.x, width, whole.x, whole.width),
    y: from(centre.y, height, whole.y, whole.height),
    width: Math.min(width, whole.width),
    height: Math.min(height, whole.height),
  };
}

/** All of a map. A world is drawn a room at a time, each below its name. */
export function drawWhole(map: LevelMap, scene: Scene, paint?: Painter): string[] {
  const rooms = map.setting?.world?.rooms;
  if (!rooms) return drawScene(scene, wholeMap(map), paint);
  return rooms
    .flatMap((room) => ["", `${printable(room.name)}:`, ...drawScene(scene, room, paint)])
    .slice(1);
}

export function drawScene(scene: Scene, frame: Frame, paint = noPaint): string[] {
  return Array.from({ length: frame.height }, (_, down) => {
    const y = frame.y + down;
    const runs = [];
    let run = "";
    let runInk: Ink = "empty";
    for (let x = frame.x; x < frame.x + frame.width; x++) {
      const { symbol, ink } = scene({ x, y });
      if (run !== "" && ink !== runInk) {
        runs.push(paint(run, runInk));
        run = "";
      }
      run += symbol;
      runInk = ink;
    }
    return runs.join("") + paint(run, runInk);
  });
}

/** As much of a scene around a point as suits a log, with a line that says so if it is not all. */
export function drawExcerpt(map: LevelMap, scene: Scene, centre: Point, paint?: Painter): string[] {
  const frame = frameAround(map, centre, EXCERPT.width, EXCERPT.height);
  const span = (noun: string, from: number, size: number, whole: number): string[] =>
    size < whole ? [`${noun} ${from + 1} to ${from + size} of ${whole}`] : [];
  const room = roomAt(map, centre);
  const whole = room ?? wholeMap(map);
  const spans = [
    ...(room ? [printable(room.name)] : []),
    ...span("rows", frame.y - whole.y, frame.height, whole.height),
    ...span("columns", frame.x - whole.x, frame.width, whole.width),
  ];
  return [
    ...drawScene(scene, frame, paint),
    ...(spans.length > 0 ? [`(${spans.join(", ")})`] : []),
  ];
}

/** The surroundings of one cell, with a pointer to its row and one to its column. */
export function drawPointingAt(map: LevelMap, state: State, cell: Point): string {
  const near = frameAround(
    map,
    isInside(map, cell) || !map.setting?.world ? cell : state.feet,
    61,
    13,
  );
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
