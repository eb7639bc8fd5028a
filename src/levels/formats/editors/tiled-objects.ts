/** Finds what a Tiled object is, and its outline. */
import type { Point } from "../../rules/map.js";
import type { Thing } from "../things/thing.js";
import { type Outline, rectangle } from "./outline.js";
import type { MapObject } from "./tiled-model.js";
import { classOf, type References, type TileInfo } from "./tiled-references.js";
import { type LayerInfo, objectThing } from "./tiled-things.js";

export interface Shape {
  readonly thing: Thing;
  /** In pixels, from the corner of its layer. */
  readonly outline: Outline;
  readonly tile?: TileInfo;
}

const ELLIPSE_CORNERS = 32;

export function shapeOf(own: MapObject, layer: LayerInfo, references: References): Shape {
  const template = own.template ? references.template(own.template) : undefined;
  const object = template ? instanceOf(template.object, own) : own;
  const tile = own.gid ? references.tile(own.gid) : template?.tile();
  return { thing: objectThing(object, tile, layer), outline: outlineOf(object, tile), tile };
}

/** An instance that has not changed its class, name or size may still save them, as "" or 0. */
function instanceOf(base: MapObject, own: MapObject): MapObject {
  const hasShape = [own.point, own.ellipse, own.polygon, own.polyline].some(Boolean);
  const { point, ellipse, polygon, polyline } = hasShape ? own : base;
  const { width, height } = own.width || own.height ? { ...base, ...own } : base;
  return {
    ...{ ...base, ...own, point, ellipse, polygon, polyline, width, height },
    name: [own.name, base.name].find(Boolean),
    type: classOf(own) || classOf(base),
    properties: [...base.properties, ...own.properties],
  };
}

/** An object turns clockwise around its position. */
function outlineOf(object: MapObject, tile: TileInfo | undefined): Outline {
  const { x = 0, y = 0, rotation = 0 } = object;
  const [sin, cos] = [Math.sin, Math.cos].map((of) => of((rotation * Math.PI) / 180));
  const exact = (value: number): number => Math.round(value * 1e6) / 1e6;
  const points = cornersOf(object, tile).map((corner) => ({
    x: exact(x + corner.x * cos - corner.y * sin),
    y: exact(y + corner.x * sin + corner.y * cos),
  }));
  return { points, isClosed: !object.polyline };
}

function cornersOf(object: MapObject, tile: TileInfo | undefined): readonly Point[] {
  const { width = 0, height = 0 } = object;
  if (tile) {
    const [across, down] = [width || tile.width, height || tile.height];
    // The tileset's offset is scaled with the image.
    const left = tile.offset.x * (tile.width ? across / tile.width : 1) - tile.anchor.x * across;
    const top = tile.offset.y * (tile.height ? down / tile.height : 1) - tile.anchor.y * down;
    return rectangle(left, top, across, down);
  }
  const drawn = object.polygon ?? object.polyline;
  if (drawn?.length) return drawn;
  if (object.point) return [{ x: 0, y: 0 }];
  if (!object.ellipse) return rectangle(0, 0, width, height);
  return Array.from({ length: ELLIPSE_CORNERS }, (_, corner) => {
    const angle = (2 * Math.PI * corner) / ELLIPSE_CORNERS;
    return { x: (width * (1 + Math.cos(angle))) / 2, y: (height * (1 + Math.sin(angle))) / 2 };
  });
}
