/** The parts of LDtk's files that matter here. */
import * as v from "valibot";

const Real = v.pipe(v.number(), v.finite());
const Size = v.pipe(v.number(), v.safeInteger(), v.minValue(1));
const Pair = v.tuple([Real, Real]);

/** The rest of a level is checked when it is read. */
const LevelHead = v.looseObject({
  identifier: v.string(),
  externalRelPath: v.nullish(v.string()),
  worldX: v.optional(Real, 0),
  worldY: v.optional(Real, 0),
  worldDepth: v.optional(Real, 0),
});
export type LevelHead = v.InferOutput<typeof LevelHead>;

const Identifier = v.nullish(v.string(), "");

const LayerDefinition = v.object({
  uid: Real,
  intGridValues: v.optional(
    v.array(
      v.object({ value: v.optional(Real), identifier: Identifier, groupUid: v.nullish(Real) }),
    ),
    [],
  ),
  intGridValuesGroups: v.optional(v.array(v.object({ uid: Real, identifier: Identifier })), []),
});

const Tileset = v.object({
  uid: Real,
  identifier: Identifier,
  enumTags: v.optional(v.array(v.object({ enumValueId: v.string(), tileIds: v.array(Real) })), []),
  customData: v.optional(v.array(v.object({ tileId: Real, data: v.string() })), []),
});

export const Project = v.object({
  defaultGridSize: v.optional(Size, 16),
  defs: v.object({ layers: v.array(LayerDefinition), tilesets: v.optional(v.array(Tileset), []) }),
  levels: v.optional(v.array(LevelHead), []),
  worldLayout: Identifier,
  worlds: v.optional(
    v.array(
      v.object({ identifier: v.string(), levels: v.array(LevelHead), worldLayout: Identifier }),
    ),
    [],
  ),
});
export type Project = v.InferOutput<typeof Project>;

const Entity = v.object({
  iid: v.optional(v.string()),
  __identifier: v.string(),
  __pivot: v.optional(Pair, [0, 0]),
  __tags: v.optional(v.array(v.string()), []),
  px: Pair,
  width: v.optional(Real, 0),
  height: v.optional(Real, 0),
  fieldInstances: v.optional(
    v.array(v.object({ __identifier: v.string(), __value: v.optional(v.unknown()) })),
    [],
  ),
});
export type Entity = v.InferOutput<typeof Entity>;

/** `t` is the tile's number in its tileset. */
const Tiles = v.optional(v.array(v.object({ px: Pair, t: Real })), []);

const Layer = v.object({
  __identifier: v.string(),
  __type: v.string(),
  __cWid: Size,
  __cHei: Size,
  __gridSize: Size,
  __pxTotalOffsetX: v.optional(Real, 0),
  __pxTotalOffsetY: v.optional(Real, 0),
  __tilesetDefUid: v.nullish(Real),
  layerDefUid: Real,
  intGridCsv: v.optional(v.custom<readonly unknown[]>(Array.isArray)),
  gridTiles: Tiles,
  autoLayerTiles: Tiles,
  entityInstances: v.optional(v.array(Entity), []),
});
export type Layer = v.InferOutput<typeof Layer>;

export const Level = v.object({ pxWid: Size, pxHei: Size, layerInstances: v.array(Layer) });
export type Level = v.InferOutput<typeof Level>;
