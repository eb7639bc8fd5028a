/** Finds the name and the outline of a Tiled object. */
import type { Point } from "../../rules/map.js";
import { type Outline, rectangle } from "./outline.js";
import type { MapObject } from "./tiled-model.js";
import { classOf, type References, type TileInfo } from "./tiled-references.js";

export interface NamedShape {
  readonly name: string;
  /** In pixels, from the corner of its layer. */
  readonly outline: () => Outline;
}

const ELLIPSE_CORNERS = 32;

export function shapeOf(own: MapObject, references: References): NamedShape {
  const template = own.template ? references.template(own.template) : undefined;
  const object = { ...template?.object, ...own };
  const tile = (): TileInfo | undefined => (own.gid ? references.tile(own.gid) : template?.tile());
  // An instance that has not changed its class or name may still save them, as empty text.
  const names = [
    () => classOf(own),
    () => template && classOf(template.object),
    () => tile()?.className,
    () => own.name,
    () => template?.object.name,
  ];
  const name = names.reduce((found, next) => found || (next() ?? ""), "");
  return { name, outline: () => outlineOf(object, tile()) };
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
    return rectangle(-tile.anchor.x * across, -tile.anchor.y * down, across, down);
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
