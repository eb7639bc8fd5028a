/** The tilesets and templates of a Tiled map. Each is read once, when it is first needed. */
import { InputError } from "../../../base/errors.js";
import { isRecord } from "../../../base/values.js";
import type { Point } from "../../rules/map.js";
import type { LevelFile } from "../level/level-file.js";
import { pathFrom, readReference, shaped } from "./document.js";
import { GID_MASK } from "./tiled-data.js";
import { type MapObject, Template, Tileset, type TilesetUse } from "./tiled-model.js";
import { parseTiledFile } from "./tiled-xml.js";

export interface TileInfo {
  readonly id: number;
  readonly tileset: string;
  /** Empty if the tile has none. */
  readonly className: string;
  readonly properties: readonly (readonly [string, unknown])[];
  readonly hasShape: boolean;
  /** How far from its place the tile is drawn, in its own pixels. */
  readonly offset: Point;
  /** Whether a tile layer draws it at the size of a cell. */
  readonly fitsGrid: boolean;
  /** In pixels. */
  readonly width: number;
  readonly height: number;
  /** The point of the tile at an object's position, from 0,0 at the top left to 1,1. */
  readonly anchor: Point;
  /** The path of its image from the map, which is empty if it has none, and its top left corner there. */
  readonly image: Point & { readonly path: string };
}

export interface TemplateInfo {
  readonly object: MapObject;
  readonly tile: () => TileInfo | undefined;
}

type TileLookup = (id: number) => TileInfo;

export function classOf(named: Pick<MapObject, "type" | "class">): string {
  return [named.type, named.class].find(Boolean)?.trim() ?? "";
}

export class References {
  private readonly uses: readonly TilesetUse[];
  /** By path, or by the tileset itself if it is embedded. */
  private readonly tilesets = new Map<string | TilesetUse, TileLookup>();
  private readonly templates = new Map<string, TemplateInfo>();

  constructor(
    private readonly file: LevelFile,
    uses: readonly TilesetUse[],
  ) {
    this.uses = uses.toSorted((a, b) => a.firstgid - b.firstgid);
  }

  tile(gid: number): TileInfo {
    const use = this.uses.findLast(({ firstgid }) => firstgid <= (gid & GID_MASK));
    return this.tileIn(use, "", gid);
  }

  template(given: string): TemplateInfo {
    const path = pathFrom("", given);
    return cached(this.templates, path, () => {
      const reference = { what: "template", path, otherwise: "detach the object in Tiled" };
      const { object, tileset } = readReference(this.file, reference, (text) =>
        shaped(Template, parseTiledFile(text), "a Tiled template"),
      );
      const { gid } = object;
      return { object, tile: () => (gid ? this.tileIn(tileset, path, gid) : undefined) };
    });
  }

  /** `from` is the path of the file that uses the tileset. */
  private tileIn(use: TilesetUse | undefined, from: string, gid: number): TileInfo {
    if (!use) {
      const message = `tile ${gid & GID_MASK} belongs to no tileset; add its tileset to the map in Tiled`;
      throw new InputError("no-tileset", message);
    }
    const path = use.source === undefined ? undefined : pathFrom(from, use.source);
    const lookUp = cached(this.tilesets, path ?? use, () =>
      lookupIn(path === undefined ? use : this.readTileset(path), path ?? from),
    );
    return lookUp((gid & GID_MASK) - use.firstgid);
  }

  private readTileset(path: string): Tileset {
    const reference = { what: "tileset", path, otherwise: "embed it in the map" };
    return readReference(this.file, reference, (text) => {
      const data = parseTiledFile(text);
      const isOther = isRecord(data) && (data.type ?? "tileset") !== "tileset";
      return shaped(Tileset, isOther ? undefined : data, "a Tiled tileset");
    });
  }
}

function cached<Key, Value>(known: Map<Key, Value>, key: Key, make: () => Value): Value {
  const value = known.get(key) ?? make();
  known.set(key, value);
  return value;
}

function lookupIn(tileset: Tileset, from: string): TileLookup {
  const { margin, spacing, tilewidth, tileheight } = tileset;
  const columns = Math.floor((tileset.imagewidth - margin + spacing) / (tilewidth + spacing)) || 1;
  const byId = new Map(tileset.tiles.map((tile) => [tile.id, tile]));
  const shared = {
    tileset: tileset.name,
    offset: tileset.tileoffset,
    fitsGrid: tileset.tilerendersize === "grid",
    anchor: anchorOf(tileset.objectalignment),
  };
  return (id) => {
    const tile = byId.get(id);
    const { image, x, y } = tile?.image
      ? tile
      : {
          image: tileset.image,
          x: margin + (id % columns) * (tilewidth + spacing),
          y: margin + Math.floor(id / columns) * (tileheight + spacing),
        };
    return {
      ...shared,
      id,
      image: { path: image && pathFrom(from, image), x, y },
      className: tile ? classOf(tile) : "",
      properties: [...(tileset.tileproperties[id] ?? []), ...(tile?.properties ?? [])],
      hasShape: Boolean(tile?.objectgroup?.objects.length),
      width: tile?.width ?? tile?.imagewidth ?? tileset.tilewidth,
      height: tile?.height ?? tile?.imageheight ?? tileset.tileheight,
    };
  };
}

function anchorOf(alignment = "unspecified"): Point {
  if (alignment === "unspecified") return { x: 0, y: 1 };
  const along = (low: string, high: string): number =>
    alignment.includes(low) ? 0 : alignment.includes(high) ? 1 : 0.5;
  return { x: along("left", "right"), y: along("top", "bottom") };
}
