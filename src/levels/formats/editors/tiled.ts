/** A map of the Tiled editor, from its XML or its JSON. */
import { InputError } from "../../../base/errors.js";
import { quote } from "../../../base/text.js";
import { EMPTY } from "../../rules/cell-kinds.js";
import type { Game } from "../../rules/game.js";
import type { LevelFile } from "../level/level-file.js";
import { shaped } from "./document.js";
import { type Box, boxOf, liesOnRowLine, moved, type Outline } from "./outline.js";
import {
  checkPainted,
  checkSize,
  type EditorLevel,
  type Paint,
  Painter,
  type Painting,
  Palette,
  SPLIT,
} from "./painter.js";
import { GID_MASK, gidsOf } from "./tiled-data.js";
import { type Chunk, Layer, TiledMap } from "./tiled-model.js";
import { shapeOf } from "./tiled-objects.js";
import { References, type TileInfo } from "./tiled-references.js";
import { type LayerInfo, referrersAmong, tileThing } from "./tiled-things.js";

/** A layer with what it has from the groups above it. */
type FlatLayer = Layer & LayerInfo;

/** A layer with its place on the map worked out. */
interface Placed {
  readonly layer: Layer;
  readonly chunks: readonly Chunk[];
  readonly tileOf: (gid: number) => LayerTile;
  /** Their outlines are in cells. */
  readonly objects: readonly (readonly [Paint, Outline])[];
}

/** `dx` and `dy` are the cells by which its tileset's offset moves it. */
interface LayerTile {
  readonly paint: Paint;
  readonly dx: number;
  readonly dy: number;
  readonly isLarge: boolean;
}

const MOST_DEPTH = 100;

export function tiledLevel(data: unknown, file: LevelFile): EditorLevel {
  const map = shaped(TiledMap, data, "a Tiled map");
  if (map.orientation !== "orthogonal") {
    const message = `the map is ${quote(map.orientation)}, but a level needs a square grid seen from the side; use an orthogonal map`;
    throw new InputError("not-orthogonal", message);
  }
  if (!map.infinite) checkSize(map.width, map.height, SPLIT);
  return { paint: (game) => paint(map, new References(file, map.tilesets), game) };
}

function paint(map: TiledMap, references: References, game: Game): Painting {
  const palette = new Palette(game);
  const flat = flattened(map.layers);
  const referrers = referrersAmong(flat.flatMap((it) => it.objects));
  const layers = flat.map((layer) => placed({ ...layer, referrers }, map, references, palette));
  const chunks = layers.flatMap((layer) => layer.chunks);
  for (const { width, height } of chunks) checkSize(width, height, SPLIT);
  checkPainted(chunks.reduce((sum, { width, height }) => sum + width * height, 0));
  const whole = { left: 0, top: 0, right: map.width, bottom: map.height };
  const { left, top, right, bottom } = map.infinite ? usedBox(layers) : whole;
  checkSize(right - left, bottom - top, `remove any stray tiles far from the rest, or ${SPLIT}`);
  const grid = { x: map.tilewidth, y: map.tileheight };
  const painter = new Painter(palette, right - left, bottom - top, grid);
  const large = new Set<Paint>();
  for (const layer of layers) {
    forEachTile(layer, (x, y, { paint, isLarge }) => {
      painter.tile(paint, x - left, y - top);
      if (isLarge) large.add(paint);
    });
    for (const [paint, outline] of layer.objects)
      painter.object(paint, moved(outline, -left, -top));
  }
  for (const { name, meaning } of large) {
    if (typeof meaning !== "number" || meaning === EMPTY) continue;
    painter.notes.add(`the tile ${quote(name)} is drawn larger than a cell, and counts as one`);
  }
  return { ...painter.finish(), origin: { x: left, y: top } };
}

/** From the bottom layer up. */
export function flattened(layers: readonly unknown[], group?: FlatLayer, depth = 0): FlatLayer[] {
  if (depth > MOST_DEPTH) {
    throw new InputError("too-large", `groups of layers are nested over ${MOST_DEPTH} deep`);
  }
  return layers.flatMap((data) => {
    const own = shaped(Layer, data, "a layer of a Tiled map");
    const layer = {
      ...own,
      names: [own.name.trim(), ...[own.class.trim()].filter(Boolean), ...(group?.names ?? [])],
      properties: [...(group?.properties ?? []), ...own.properties],
      opacity: own.opacity * Number(own.visible) * (group?.opacity ?? 1),
      offsetx: own.offsetx + (group?.offsetx ?? 0),
      offsety: own.offsety + (group?.offsety ?? 0),
    };
    return [layer, ...flattened(layer.layers, layer, depth + 1)];
  });
}

function placed(layer: FlatLayer, map: TiledMap, references: References, palette: Palette): Placed {
  const [dx, dy] = [layer.offsetx / map.tilewidth, layer.offsety / map.tileheight];
  const { data, width = map.width, height = map.height } = layer;
  // An empty layer of an infinite map has blank data and no chunks.
  const isBlank = map.infinite && (typeof data === "string" ? data.trim() : data)?.length === 0;
  const own = data === undefined || isBlank ? layer.chunks : [{ x: 0, y: 0, width, height, data }];
  const [across, down] = [Math.round(layer.x + dx), Math.round(layer.y + dy)];
  const inCells = ({ points, isClosed }: Outline): Outline => ({
    points: points.map(({ x, y }) => ({ x: x / map.tilewidth + dx, y: y / map.tileheight + dy })),
    isClosed,
  });
  const tiles = new Map<number, LayerTile>();
  return {
    layer,
    chunks: own.map((it) => ({ ...it, x: it.x + across, y: it.y + down })),
    tileOf(gid) {
      let known = tiles.get(gid);
      if (!known) {
        const tile = references.tile(gid);
        known = { paint: palette.paintOf(tileThing(tile, layer)), ...onGrid(tile, map) };
        tiles.set(gid, known);
      }
      return known;
    },
    objects: layer.objects.map((object) => {
      const { thing, outline } = shapeOf(object, layer, references);
      return [palette.paintOf(thing), inCells(outline)];
    }),
  };
}

/**
 * A tile is drawn up and to the right from its cell's bottom left corner, plus its offset. Of the
 * cells that it then covers, it takes the nearest to its own.
 */
function onGrid(tile: TileInfo, map: TiledMap): Omit<LayerTile, "paint"> {
  const along = (size: number, offset: number, cell: number): [shift: number, cells: number] => {
    const pixelsPerCell = (tile.fitsGrid && size) || cell;
    const cells = Math.max(1, Math.round(size / pixelsPerCell));
    const first = Math.round(offset / pixelsPerCell);
    return [Math.min(Math.max(0, first), first + cells - 1), cells];
  };
  const [dx, wide] = along(tile.width, tile.offset.x, map.tilewidth);
  const [up, tall] = along(tile.height, -tile.offset.y, map.tileheight);
  return { dx, dy: -up, isLarge: wide > 1 || tall > 1 };
}

function forEachTile(
  { layer, chunks, tileOf }: Placed,
  visit: (x: number, y: number, tile: LayerTile) => void,
): void {
  for (const chunk of chunks) {
    const gids = gidsOf(chunk, layer);
    for (let at = 0; at < gids.length; at++) {
      const gid = gids[at] & GID_MASK;
      if (gid === 0) continue;
      const tile = tileOf(gid);
      visit(
        chunk.x + (at % chunk.width) + tile.dx,
        chunk.y + Math.floor(at / chunk.width) + tile.dy,
        tile,
      );
    }
  }
}

/** An infinite map ends where its tiles and objects do. */
function usedBox(layers: readonly Placed[]): Box {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  const include = (x: number, y: number): void => {
    left = Math.min(left, x);
    top = Math.min(top, y);
    right = Math.max(right, x + 1);
    bottom = Math.max(bottom, y + 1);
  };
  for (const layer of layers) {
    forEachTile(layer, include);
    for (const [{ meaning }, outline] of layer.objects) {
      const box = boxOf(outline);
      // A start, goal or coin on a floor's top line takes the cell above.
      include(box.left, box.top - Number(typeof meaning !== "number" && liesOnRowLine(outline)));
      include(box.right - 1, box.bottom - 1);
    }
  }
  return left < right ? { left, top, right, bottom } : { left: 0, top: 0, right: 0, bottom: 0 };
}
