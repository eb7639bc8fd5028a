/** A map of the Tiled editor, from its XML or its JSON. */
import { InputError } from "../../../base/errors.js";
import { quote } from "../../../base/text.js";
import type { Game, Meaning } from "../../rules/game.js";
import type { LevelFile } from "../level/level-file.js";
import { shaped } from "./document.js";
import { type Box, boxOf, type Outline } from "./outline.js";
import { checkPainted, checkSize, type EditorLevel, meaningIn, Painter, SPLIT } from "./painter.js";
import { GID_MASK, gidsOf } from "./tiled-data.js";
import { type Chunk, Layer, TiledMap } from "./tiled-model.js";
import { type NamedShape, shapeOf } from "./tiled-objects.js";
import { References } from "./tiled-references.js";

/** A layer with its place on the map worked out. */
interface Placed {
  readonly layer: Layer;
  readonly chunks: readonly Chunk[];
  /** Their outlines are in cells. */
  readonly shapes: readonly NamedShape[];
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

function paint(map: TiledMap, references: References, game: Game): Painter {
  const layers = flattened(map.layers).map((layer) => placed(layer, map, references));
  const chunks = layers.flatMap((layer) => layer.chunks);
  for (const { width, height } of chunks) checkSize(width, height, SPLIT);
  checkPainted(chunks.reduce((sum, { width, height }) => sum + width * height, 0));
  const whole = { left: 0, top: 0, right: map.width, bottom: map.height };
  const { left, top, right, bottom } = map.infinite ? usedBox(layers, game) : whole;
  checkSize(right - left, bottom - top, `remove any stray tiles far from the rest, or ${SPLIT}`);
  const painter = new Painter(game, right - left, bottom - top);
  for (const { layer, chunks, shapes } of layers) {
    const meanings = new Map<number, Meaning>();
    for (const chunk of chunks) {
      forEachTile(chunk, layer, (x, y, gid) => {
        let meaning = meanings.get(gid);
        if (meaning === undefined) {
          meanings.set(gid, (meaning = painter.tileMeaning(tileName(gid, layer, references))));
        }
        painter.put(x - left, y - top, meaning);
      });
    }
    for (const { name, outline } of shapes)
      painter.object(name, () => moved(outline(), -left, -top));
  }
  return painter;
}

/** From the bottom layer up, each with the offsets of its groups added to its own. */
function flattened(layers: readonly unknown[], group?: Layer, depth = 0): Layer[] {
  if (depth > MOST_DEPTH) {
    throw new InputError("too-large", `groups of layers are nested over ${MOST_DEPTH} deep`);
  }
  return layers.flatMap((data) => {
    const layer = shaped(Layer, data, "a layer of a Tiled map");
    layer.offsetx += group?.offsetx ?? 0;
    layer.offsety += group?.offsety ?? 0;
    return [layer, ...flattened(layer.layers, layer, depth + 1)];
  });
}

function placed(layer: Layer, map: TiledMap, references: References): Placed {
  const [dx, dy] = [layer.offsetx / map.tilewidth, layer.offsety / map.tileheight];
  const { data, width = map.width, height = map.height } = layer;
  // An empty layer of an infinite map has blank data and no chunks.
  const isBlank = map.infinite && (typeof data === "string" ? data.trim() : data)?.length === 0;
  const own = data === undefined || isBlank ? layer.chunks : [{ x: 0, y: 0, width, height, data }];
  const inCells = ({ points, isClosed }: Outline): Outline => ({
    points: points.map(({ x, y }) => ({ x: x / map.tilewidth + dx, y: y / map.tileheight + dy })),
    isClosed,
  });
  return {
    layer,
    chunks: own.map((it) => ({ ...it, x: it.x + Math.round(dx), y: it.y + Math.round(dy) })),
    shapes: layer.objects
      .map((object) => shapeOf(object, references))
      .map(({ name, outline }) => ({ name, outline: () => inCells(outline()) })),
  };
}

function moved({ points, isClosed }: Outline, dx: number, dy: number): Outline {
  return { points: points.map(({ x, y }) => ({ x: x + dx, y: y + dy })), isClosed };
}

function forEachTile(
  chunk: Chunk,
  layer: Layer,
  visit: (x: number, y: number, gid: number) => void,
): void {
  const gids = gidsOf(chunk, layer);
  for (let at = 0; at < gids.length; at++) {
    const gid = gids[at] & GID_MASK;
    if (gid !== 0) visit(chunk.x + (at % chunk.width), chunk.y + Math.floor(at / chunk.width), gid);
  }
}

function tileName(gid: number, layer: Layer, references: References): string {
  const name = references.tile(gid).className.trim() || layer.name.trim();
  if (name !== "") return name;
  const message = `tile ${gid} has no class, and its layer has no name; give either one in Tiled`;
  throw new InputError("unnamed-tile", message);
}

/** An infinite map ends where its tiles do, and its objects that have a meaning. */
function usedBox(layers: readonly Placed[], game: Game): Box {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  const include = (x: number, y: number): void => {
    left = Math.min(left, x);
    top = Math.min(top, y);
    right = Math.max(right, x + 1);
    bottom = Math.max(bottom, y + 1);
  };
  for (const { layer, chunks, shapes } of layers) {
    for (const chunk of chunks) forEachTile(chunk, layer, include);
    for (const { name, outline } of shapes) {
      if (meaningIn(game, name) === undefined) continue;
      const box = boxOf(outline());
      include(box.left, box.top);
      include(box.right - 1, box.bottom - 1);
    }
  }
  return left < right ? { left, top, right, bottom } : { left: 0, top: 0, right: 0, bottom: 0 };
}
