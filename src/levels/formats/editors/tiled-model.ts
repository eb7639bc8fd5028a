/** The parts of Tiled's files that matter here, as its JSON format has them. XML is turned into this. */
import * as v from "valibot";
import { isRecord } from "../../../base/values.js";

/** XML has only text. */
const Numeral = v.pipe(v.string(), v.nonEmpty(), v.transform(Number));
const Real = v.pipe(v.union([v.number(), Numeral]), v.finite());
const Whole = v.pipe(Real, v.safeInteger());
const Count = v.pipe(Whole, v.minValue(0));
const Size = v.pipe(Whole, v.minValue(1));
const Text = v.optional(v.string());
const Points = v.optional(v.array(v.object({ x: Real, y: Real })));

/** What only a picture of the map needs never gets the map refused. */
const Pixels = v.optional(v.fallback(Real, 0), 0);
const Image = v.optional(v.fallback(v.string(), ""), "");
const Shown = v.optional(
  v.pipe(
    v.unknown(),
    v.transform((given) => given !== false && given !== "0"),
  ),
  true,
);

/** Tiled 1.9 writes `class` where the other versions write `type`. */
const CLASS = { type: Text, class: Text };

const Property = v.object({ name: v.string(), type: Text, value: v.optional(v.unknown(), "") });
const ByName = v.record(v.string(), v.unknown());

/** Names with their values. Before Tiled 1.2, JSON kept them in an object. */
const Properties = v.optional(
  v.lazy((given): v.GenericSchema<unknown, [string, unknown][]> =>
    Array.isArray(given)
      ? v.pipe(
          v.array(Property),
          v.transform((list) => list.map((it): [string, unknown] => [it.name, plain(it)])),
        )
      : v.pipe(
          ByName,
          v.transform((values) => Object.entries(values)),
        ),
  ),
  [],
);

/** The items of a list have their types beside their values. A reference is `#` and an object's id, which is never 0. */
export function plain({ type, value }: { type?: unknown; value?: unknown }): unknown {
  if (type === "object") return Number(value) ? `#${Number(value)}` : "";
  return Array.isArray(value) ? value.map((it: unknown) => (isRecord(it) ? plain(it) : it)) : value;
}

const Tile = v.object({
  id: Count,
  ...CLASS,
  properties: Properties,
  /** The collision shapes. */
  objectgroup: v.optional(v.object({ objects: v.optional(v.array(v.unknown()), []) })),
  image: Image,
  /** The tile's part of its image, or else the whole. */
  x: Pixels,
  y: Pixels,
  width: v.optional(Count),
  height: v.optional(Count),
  imagewidth: v.optional(Count),
  imageheight: v.optional(Count),
});

/** Before Tiled 1.2, JSON kept the tiles in an object, by their ids. */
const TilesById = v.pipe(
  v.record(v.string(), v.looseObject({})),
  v.transform((tiles): v.InferInput<typeof Tile>[] =>
    Object.entries(tiles).map(([id, tile]) => ({ id, ...tile })),
  ),
  v.array(Tile),
);

export const Tileset = v.object({
  name: v.optional(v.string(), ""),
  tileoffset: v.optional(v.object({ x: v.optional(Real, 0), y: v.optional(Real, 0) }), {}),
  tilerendersize: Text,
  /** Before Tiled 1.2, JSON kept the tiles' properties apart, by their ids. */
  tileproperties: v.optional(v.record(v.string(), Properties), {}),
  tilewidth: v.optional(Count, 0),
  tileheight: v.optional(Count, 0),
  objectalignment: Text,
  image: Image,
  imagewidth: Pixels,
  margin: Pixels,
  spacing: Pixels,
  tiles: v.optional(
    v.lazy((tiles) => (Array.isArray(tiles) ? v.array(Tile) : TilesById)),
    [],
  ),
});
export type Tileset = v.InferOutput<typeof Tileset>;

/** With a `source`, the rest is in that file. */
const TilesetUse = v.object({ firstgid: Count, source: Text, ...Tileset.entries });
export type TilesetUse = v.InferOutput<typeof TilesetUse>;

/** A field that is missing comes from the template, if there is one. */
const MapObject = v.object({
  id: v.optional(Count),
  name: Text,
  ...CLASS,
  properties: Properties,
  template: Text,
  gid: v.optional(Whole),
  x: v.optional(Real),
  y: v.optional(Real),
  width: v.optional(Real),
  height: v.optional(Real),
  rotation: v.optional(Real),
  point: v.optional(v.boolean()),
  ellipse: v.optional(v.boolean()),
  polygon: Points,
  polyline: Points,
});
export type MapObject = v.InferOutput<typeof MapObject>;

export const Template = v.object({ tileset: v.optional(TilesetUse), object: MapObject });
export type Template = v.InferOutput<typeof Template>;

/** The gids are checked as they are decoded. */
const Data = v.union([v.string(), v.custom<readonly unknown[]>(Array.isArray)]);

const Chunk = v.object({ x: Whole, y: Whole, width: Count, height: Count, data: Data });
export type Chunk = v.InferOutput<typeof Chunk>;

/** A group's `layers` are checked as they are walked. */
export const Layer = v.object({
  name: v.optional(v.string(), ""),
  class: v.optional(v.string(), ""),
  properties: Properties,
  /** In cells, and only for tiles. Only old versions set them. */
  x: v.optional(Real, 0),
  y: v.optional(Real, 0),
  offsetx: v.optional(Real, 0),
  offsety: v.optional(Real, 0),
  width: v.optional(Count),
  height: v.optional(Count),
  visible: Shown,
  opacity: v.fallback(Real, 1),
  encoding: Text,
  compression: Text,
  data: v.optional(Data),
  chunks: v.optional(v.array(Chunk), []),
  objects: v.optional(v.array(MapObject), []),
  layers: v.optional(v.array(v.unknown()), []),
});
export type Layer = v.InferOutput<typeof Layer>;

export const TiledMap = v.object({
  orientation: v.optional(v.string(), "orthogonal"),
  infinite: v.optional(v.boolean(), false),
  width: Count,
  height: Count,
  tilewidth: Size,
  tileheight: Size,
  tilesets: v.optional(v.array(TilesetUse), []),
  layers: v.array(v.unknown()),
});
export type TiledMap = v.InferOutput<typeof TiledMap>;
