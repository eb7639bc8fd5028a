/** The IntGrid values, tiles and entities of an LDtk level, as things. */
import { InputError } from "../../../base/errors.js";
import { quote } from "../../../base/text.js";
import { isRecord } from "../../../base/values.js";
import { keysOf, propertyTraits, tagTrait, type Thing } from "../things/thing.js";
import { SAVE_AGAIN } from "./document.js";
import { type Entity, type Layer, Level, type Project } from "./ldtk-model.js";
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

/** For each entity, the identifiers of those whose fields refer to it. */
export type Referrers = ReadonlyMap<string, readonly string[]>;

function referenceIn(value: unknown): string | undefined {
  return isRecord(value) && typeof value.entityIid === "string" ? `#${value.entityIid}` : undefined;
}

export function referrersIn(levels: readonly Level[]): Referrers {
  const referrers = new Map<string, string[]>();
  for (const entity of levels
    .flatMap((it) => it.layerInstances)
    .flatMap((it) => it.entityInstances)) {
    for (const target of entity.fieldInstances
      .flatMap((it) => it.__value)
      .flatMap((it) => referenceIn(it) ?? []))
      referrers.set(target, [...(referrers.get(target) ?? []), entity.__identifier]);
  }
  return referrers;
}

export function entityThing(entity: Entity, layer: Layer, referrers: Referrers): Thing {
  const { __identifier: name, __tags: tag, fieldInstances, iid } = entity;
  const plain = (value: unknown): unknown =>
    Array.isArray(value) ? value.map(plain) : (referenceIn(value) ?? value);
  const fields = fieldInstances.map((it) => [it.__identifier, plain(it.__value)] as const);
  const references = iid && { self: [`#${iid}`], referrer: referrers.get(`#${iid}`) ?? [] };
  const keys = keysOf({ layer: [layer.__identifier], class: [name], tag, ...references }, fields);
  return { sort: "object", name, keys, traits: [] };
}
