/** The tiles and objects of a Tiled map, as things. */
import { keysOf, propertyTraits, SHAPE_TRAIT, type Thing } from "../things/thing.js";
import type { MapObject } from "./tiled-model.js";
import { classOf, type TileInfo } from "./tiled-references.js";

export interface LayerInfo {
  /** Its name, and then its class and those of the groups above it. */
  readonly names: readonly string[];
  readonly properties: MapObject["properties"];
  /** For each object of the map, the classes or names of those whose properties refer to it. */
  readonly referrers?: ReadonlyMap<unknown, readonly string[]>;
}

export function referrersAmong(objects: readonly MapObject[]): Map<unknown, string[]> {
  const referrers = new Map<unknown, string[]>();
  for (const object of objects) {
    for (const value of object.properties.flatMap(([, it]) => it))
      if (typeof value === "string" && value.startsWith("#"))
        referrers.set(value, [
          ...(referrers.get(value) ?? []),
          classOf(object) || (object.name ?? ""),
        ]);
  }
  return referrers;
}

export function tileThing(tile: TileInfo, layer: LayerInfo): Thing {
  return { ...objectThing({ properties: [] }, tile, layer), sort: "tile" };
}

/** An object's own class and properties win over its tile's, and those over its layer's. */
export function objectThing(
  object: MapObject,
  tile: TileInfo | undefined,
  layer: LayerInfo,
): Thing {
  const className = classOf(object) || (tile?.className ?? "");
  const name = object.name?.trim() ?? "";
  const own = {
    layer: layer.names,
    class: [className].filter(Boolean),
    name: [name].filter(Boolean),
    ...(object.id && {
      self: [`#${object.id}`],
      referrer: layer.referrers?.get(`#${object.id}`) ?? [],
    }),
    ...(tile && { id: [String(tile.id)], tileset: [tile.tileset], shape: [String(tile.hasShape)] }),
  };
  const { properties = [], hasShape = false } = tile ?? {};
  return {
    sort: "object",
    name: className || name || layer.names[0],
    keys: keysOf(own, [...layer.properties, ...properties, ...object.properties]),
    traits: [...propertyTraits(properties), ...(hasShape ? [SHAPE_TRAIT] : [])],
  };
}
