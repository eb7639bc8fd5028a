/** The IntGrid values, tiles and entities of an LDtk level, as things. */
import { InputError } from "../../../base/errors.js";
import { quote } from "../../../base/text.js";
import { keysOf, propertyTraits, tagTrait, type Thing } from "../things/thing.js";
import { SAVE_AGAIN } from "./document.js";
import type { Entity, Layer, Project } from "./ldtk-model.js";
import { checkSize, SPLIT } from "./painter.js";

/** Each value that a layer uses. Only an IntGrid layer has any. */
export function valueThings(layer: Layer, project: Project): Map<unknown, Thing> {
  const things = new Map<unknown, Thing>();
  if (layer.__type !== "IntGrid") return things;
  const fault = (why: string): InputError =>
    new InputError("bad-layer", `the layer ${quote(layer.__identifier)} ${why}; ${SAVE_AGAIN}`);
  const { intGridCsv: values, __cWid: width, __cHei: height } = layer;
  if (!values) throw fault("has no intGridCsv, as before LDtk 0.8");
  checkSize(width, height, SPLIT);
  if (values.length !== width * height) {
    throw fault(`holds ${values.length} values, and not ${width} by ${height}`);
  }
  const definition = project.defs.layers.find(({ uid }) => uid === layer.layerDefUid);
  const defined = new Map(definition?.intGridValues.map((it, at) => [it.value ?? at + 1, it]));
  for (const value of new Set(values)) {
    if (typeof value !== "number") throw fault("holds a value that is no number");
    if (value === 0) continue;
    const { identifier = "", groupUid } = defined.get(value) ?? {};
    const group = definition?.intGridValuesGroups.find(({ uid }) => uid === groupUid)?.identifier;
    const own = {
      layer: [layer.__identifier],
      class: [identifier].filter(Boolean),
      id: [String(value)],
    };
    const keys = keysOf(own, [["group", group]]);
    things.set(value, { sort: "tile", name: identifier.trim() || String(value), keys, traits: [] });
  }
  return things;
}

/**
 * Each tile that a layer uses, by its number. The tiles on an IntGrid layer only draw its values, and
 * spill into its empty cells, so of these only a tile with a tag or custom data is a thing.
 */
export function tileThings(
  layer: Layer,
  project: Project,
  sort: Thing["sort"],
): Map<number, Thing> {
  const tileset = project.defs.tilesets.find(({ uid }) => uid === layer.__tilesetDefUid);
  const { identifier = "", enumTags = [], customData = [] } = tileset ?? {};
  const tagged = enumTags.map((it) => ({ tag: it.enumValueId, ids: new Set(it.tileIds) }));
  const dataById = new Map(customData.map((it) => [it.tileId, it.data]));
  const isIntGrid = layer.__type === "IntGrid";
  const things = new Map<number, Thing>();
  for (const id of new Set([...layer.gridTiles, ...layer.autoLayerTiles].map(({ t }) => t))) {
    const tags = tagged.filter(({ ids }) => ids.has(id)).map(({ tag }) => tag);
    const properties = dataById.has(id) ? [["customData", dataById.get(id)] as const] : [];
    const traits = [...tags.map(tagTrait), ...propertyTraits(properties)];
    if (isIntGrid && traits.length === 0) continue;
    const own = { layer: [layer.__identifier], id: [String(id)], tileset: [identifier], tag: tags };
    const name = isIntGrid ? "" : layer.__identifier;
    things.set(id, { sort, name, keys: keysOf(own, properties), traits });
  }
  return things;
}

export function entityThing(entity: Entity, layer: Layer): Thing {
  const { __identifier: name, __tags: tag, fieldInstances } = entity;
  const fields = fieldInstances.map((it) => [it.__identifier, it.__value] as const);
  const keys = keysOf({ layer: [layer.__identifier], class: [name], tag }, fields);
  return { sort: "object", name, keys, traits: [] };
}
