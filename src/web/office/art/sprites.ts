/** What an editor draws for a level: parts of its tilesets' images, from the bottom up. */
import * as v from "valibot";
import { isRecord } from "../../../base/values.js";
import { parseJson, pathFrom, shaped } from "../../../levels/formats/editors/document.js";
import { Project } from "../../../levels/formats/editors/ldtk-model.js";
import { flattened } from "../../../levels/formats/editors/tiled.js";
import { gidsOf } from "../../../levels/formats/editors/tiled-data.js";
import { TiledMap } from "../../../levels/formats/editors/tiled-model.js";
import { shapeOf } from "../../../levels/formats/editors/tiled-objects.js";
import { References, type TileInfo } from "../../../levels/formats/editors/tiled-references.js";
import { mapsOfWorld } from "../../../levels/formats/editors/tiled-world.js";
import { parseTiledFile } from "../../../levels/formats/editors/tiled-xml.js";
import type { LevelFile } from "../../../levels/formats/level/level-file.js";
import type { Thing } from "../../../levels/formats/things/thing.js";

type Six = readonly [number, number, number, number, number, number];

export interface Sprite {
  /** From the level's file. */
  readonly image: string;
  readonly part: readonly [x: number, y: number, width: number, height: number];
  /** The matrix that takes a square of 1 by 1 to its place, in the level's pixels. */
  readonly place: Six;
  /** Tiled's bits: 4 flips it across, 2 down, and 1 swaps its axes first. */
  readonly flips: number;
  readonly opacity: number;
  /** The same for a sprite and for the things that look like it. */
  readonly look: string;
}

export function lookOf({ keys, name }: Thing): string {
  return keys.has("tileset") ? `${keys.get("tileset")?.[0]} ${keys.get("id")?.[0]}` : name;
}

/** For each level of a file, in the order of `editorLevels`. Each may throw `InputError`. */
export function spritesIn(file: LevelFile): (() => Iterable<Sprite>)[] {
  const data = parseTiledFile(file.text);
  const read = (path: string): string => file.readFile?.(path) ?? "";
  if (isRecord(data) && "defs" in data) {
    const { levels, worlds } = shaped(Project, data, "an LDtk project");
    return [...levels, ...worlds.flatMap((it) => it.levels)].map((head) => () => {
      const { layerInstances, externalRelPath } = head;
      const level = layerInstances || !externalRelPath ? head : parseJson(read(externalRelPath));
      return ldtkSprites(data, level);
    });
  }
  if (!/\.world$/i.test(file.name)) return [() => tiledSprites(data, file, "")];
  return mapsOfWorld(data, file).map(({ fileName: name }) => () => {
    const readFile = (other: string): string => read(pathFrom(name, other));
    return tiledSprites(parseTiledFile(read(name)), { name, text: "", readFile }, name);
  });
}

function* tiledSprites(data: unknown, file: LevelFile, from: string): Generator<Sprite> {
  const map = shaped(TiledMap, data, "a Tiled map");
  const references = new References(file, map.tilesets);
  for (const layer of flattened(map.layers).filter(({ opacity }) => opacity > 0)) {
    const { offsetx, offsety, opacity, data: all, width = map.width, height = map.height } = layer;
    const spriteOf = (tile: TileInfo, gid: number, place: Six): Sprite => ({
      image: pathFrom(from, tile.image.path),
      part: [tile.image.x, tile.image.y, tile.width, tile.height],
      ...{ place, flips: gid >>> 29, opacity, look: `${tile.tileset} ${tile.id}` },
    });
    const chunks = map.infinite || !all ? layer.chunks : [{ x: 0, y: 0, width, height, data: all }];
    const tiles = new Map<number, TileInfo>();
    for (const chunk of chunks) {
      for (const [at, gid] of gidsOf(chunk, layer).entries()) {
        if (gid === 0) continue;
        const tile = tiles.get(gid) ?? references.tile(gid);
        tiles.set(gid, tile);
        const [wide, tall] = tile.fitsGrid
          ? [map.tilewidth, map.tileheight]
          : [tile.width, tile.height];
        const x = (chunk.x + (at % chunk.width)) * map.tilewidth + offsetx + tile.offset.x;
        const y =
          (chunk.y + Math.floor(at / chunk.width) + 1) * map.tileheight + offsety + tile.offset.y;
        yield spriteOf(tile, gid, [wide, 0, 0, tall, x, y - tall]);
      }
    }
    for (const object of layer.objects) {
      const { tile, outline } = shapeOf(object, layer, references);
      if (!tile) continue;
      const [{ x, y }, right, , below] = outline.points;
      const place = [right.x - x, right.y - y, below.x - x, below.y - y] as const;
      yield spriteOf(tile, object.gid ?? 0, [...place, x + offsetx, y + offsety]);
    }
  }
}

const Real = v.number();
const Pair = v.tuple([Real, Real]);
const Tiles = v.optional(
  v.array(
    v.object({ px: Pair, src: Pair, t: Real, f: v.optional(Real, 0), a: v.optional(Real, 1) }),
  ),
  [],
);

const Tilesets = v.object({
  defs: v.object({
    tilesets: v.optional(
      v.array(
        v.object({
          uid: Real,
          identifier: v.string(),
          relPath: v.nullish(v.string()),
          tileGridSize: Real,
        }),
      ),
      [],
    ),
  }),
});

const Entity = v.object({
  __identifier: v.string(),
  __pivot: Pair,
  __tile: v.fallback(
    v.nullish(v.object({ tilesetUid: Real, x: Real, y: Real, w: Real, h: Real })),
    null,
  ),
  px: Pair,
  width: Real,
  height: Real,
});

const Layers = v.object({
  layerInstances: v.array(
    v.object({
      visible: v.optional(v.boolean(), true),
      __opacity: v.optional(Real, 1),
      __tilesetDefUid: v.nullish(Real),
      __pxTotalOffsetX: v.optional(Real, 0),
      __pxTotalOffsetY: v.optional(Real, 0),
      gridTiles: Tiles,
      autoLayerTiles: Tiles,
      entityInstances: v.optional(v.array(Entity), []),
    }),
  ),
});

function* ldtkSprites(project: unknown, level: unknown): Generator<Sprite> {
  const { tilesets } = shaped(Tilesets, project, "an LDtk project").defs;
  const tilesetOf = (uid: unknown): (typeof tilesets)[number] | undefined =>
    tilesets.find((it) => it.uid === uid && it.relPath);
  for (const layer of shaped(Layers, level, "an LDtk level").layerInstances.toReversed()) {
    const { __pxTotalOffsetX: dx, __pxTotalOffsetY: dy, __opacity: opacity } = layer;
    const { relPath, tileGridSize: size = 0, identifier } = tilesetOf(layer.__tilesetDefUid) ?? {};
    if (!layer.visible) continue;
    for (const { px, src, t, f, a } of relPath
      ? [...layer.autoLayerTiles, ...layer.gridTiles]
      : []) {
      yield {
        ...{ image: relPath ?? "", part: [...src, size, size], look: `${identifier} ${t}` },
        place: [size, 0, 0, size, px[0] + dx, px[1] + dy],
        ...{ flips: 4 * (f & 1) + (f & 2), opacity: opacity * a },
      };
    }
    for (const {
      __tile: tile,
      __pivot: pivot,
      px,
      width,
      height,
      ...entity
    } of layer.entityInstances) {
      const image = tilesetOf(tile?.tilesetUid)?.relPath;
      if (!tile || !image) continue;
      const [x, y] = [px[0] + dx - pivot[0] * width, px[1] + dy - pivot[1] * height];
      yield {
        ...{ image, part: [tile.x, tile.y, tile.w, tile.h], look: entity.__identifier },
        ...{ place: [width, 0, 0, height, x, y], flips: 0, opacity },
      };
    }
  }
}
