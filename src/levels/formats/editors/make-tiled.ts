/** Writes a level as a Tiled map in JSON. Unlike rows of characters, that can put a coin on a ladder. */
import { EMPTY } from "../../rules/cell-kinds.js";
import { type LevelMap, settingOf } from "../../rules/map.js";
import { indexOf } from "../../rules/state.js";

const TILE_PIXELS = 16;

/** Each meaning is a layer of that name. `lines` say so, for a game whose own lines might not. */
export function makeTiledMap(map: LevelMap): { text: string; lines: string[] } {
  const { width, height, cells } = map;
  const { kinds, goals, coins } = settingOf(map);
  const start = indexOf(map, map.start);
  const covers: [name: string, covers: (cell: number) => boolean][] = [
    ...kinds.map(({ name }, kind): [string, (cell: number) => boolean] => [
      name,
      (cell) => kind !== EMPTY && cells[cell] === kind,
    ]),
    ["goal", (cell) => goals.has(cell)],
    ["coin", (cell) => coins.has(cell)],
    ["start", (cell) => cell === start],
  ];
  const layers = covers
    .map(([name, isCovered], at) => ({
      type: "tilelayer",
      id: at + 1,
      name,
      ...{ x: 0, y: 0, width, height, opacity: 1, visible: true },
      data: Array.from(cells, (_, cell) => (isCovered(cell) ? 1 : 0)),
    }))
    .filter(({ data }) => data.includes(1));
  const tile = { tilewidth: TILE_PIXELS, tileheight: TILE_PIXELS };
  const tilesets = [{ firstgid: 1, name: "cell", ...tile, tilecount: 1, tiles: [{ id: 0 }] }];
  const head = { type: "map", version: "1.10", orientation: "orthogonal", infinite: false };
  return {
    text: `${JSON.stringify({ ...head, width, height, ...tile, tilesets, layers })}\n`,
    lines: layers.map(({ name }) => `match tileset=cell layer=${name}: ${name}`),
  };
}
