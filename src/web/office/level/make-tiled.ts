/** Writes a level as Tiled maps in JSON. Unlike rows of characters, those can put a coin on a ladder. */
import { EMPTY } from "../../../levels/rules/cell-kinds.js";
import { type LevelMap, type Room, settingOf } from "../../../levels/rules/map.js";
import { indexOf } from "../../../levels/rules/state.js";
import type { TextFile } from "../../library/entry.js";
import { wordsFor } from "./strokes.js";

/** The cells of each meaning. Each link gets a name of its own, and an arrival. */
function layersOf(map: LevelMap): Map<string, Set<number>> {
  const { kinds, goals, coins, fixtures } = settingOf(map);
  const layers = new Map<string, Set<number>>();
  const add = (words: string, cell: number): unknown =>
    layers.set(words, (layers.get(words) ?? new Set<number>()).add(cell));
  map.cells.forEach((kind, cell) => kind === EMPTY || add(kinds[kind].name, cell));
  for (const cell of goals) add("goal", cell);
  for (const cell of coins) add("coin", cell);
  add("start", indexOf(map, map.start));
  const { items = [], switches = [], doors = [], locks = [], links = [] } = fixtures ?? {};
  for (const [cell, own] of [...items, ...switches, ...doors, ...locks])
    for (const fixture of [own].flat()) add(wordsFor({ kinds }, fixture), cell);
  for (const [cell, { to }] of links) {
    add(`link way ${cell}`, cell);
    add(`arrival way ${cell}`, to);
  }
  return layers;
}

/** The first file is the level: a map, or a world of the others. `lines` give the layers their meanings. */
export function makeTiled(map: LevelMap, stem: string): { files: TextFile[]; lines: string[] } {
  const layers = [...layersOf(map)];
  const cell = map.setting?.platformer?.physics.cell ?? { width: 16, height: 16 };
  const tile = { tilewidth: cell.width, tileheight: cell.height };
  const mapOf = ({ name, x, y, width, height }: Room): TextFile => {
    const cells = Array.from({ length: width * height }, (_, at) =>
      indexOf(map, { x: x + (at % width), y: y + Math.floor(at / width) }),
    );
    const own = layers.map(([words, covered], at) => ({
      ...{ type: "tilelayer", id: at + 1, name: words, class: `painted${at + 1}` },
      ...{ x: 0, y: 0, width, height, opacity: 1, visible: true },
      data: cells.map((it) => Number(covered.has(it))),
    }));
    const whole = {
      ...{ type: "map", version: "1.10", orientation: "orthogonal", infinite: false },
      ...{ width, height, ...tile },
      tilesets: [{ firstgid: 1, name: "cell", ...tile, tilecount: 1, tiles: [{ id: 0 }] }],
      layers: own.filter(({ data }) => data.includes(1)),
    };
    return { name: `${name}.tmj`, text: `${JSON.stringify(whole)}\n` };
  };
  const lines = layers.map(([words], at) => `match layer=painted${at + 1}: ${words}`);
  const rooms = map.setting?.world?.rooms;
  if (!rooms) return { files: [mapOf({ ...map, name: stem, x: 0, y: 0 })], lines };
  const maps = rooms.map(({ name, x, y }) => ({
    fileName: `${name}.tmj`,
    x: x * cell.width,
    y: y * cell.height,
  }));
  const world = { name: `${stem}.world`, text: `${JSON.stringify({ type: "world", maps })}\n` };
  return { files: [world, ...rooms.map(mapOf)], lines };
}
