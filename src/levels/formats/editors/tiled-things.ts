/** The tiles and objects of a Tiled map, as things. */
import { keysOf, propertyTraits, SHAPE_TRAIT, type Thing } from "../things/thing.js";
import type { MapObject } from "./tiled-model.js";
import { classOf, type TileInfo } from "./tiled-references.js";

export interface LayerInfo {
  /** Its name, and then its class and those of the groups above it. */
  readonly names: readonly string[];
  readonly properties: MapObject["properties"];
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
