/** Turns Tiled's XML files (.tmx, .tsx, .tx) into what its JSON files (.tmj, .tsj, .tj) hold. */
/*! Bundles @rgrove/parse-xml: ISC License, Copyright Ryan Grove */
import { parseXml, XmlElement } from "@rgrove/parse-xml";
import { messageOf } from "../../../base/errors.js";
import { damaged, parseJson } from "./document.js";
import { checkSize, SPLIT } from "./painter.js";
import { plain } from "./tiled-model.js";

type Fields = Record<string, unknown>;

const LAYERS = ["layer", "objectgroup", "group"];

/** A map, tileset or template in either format. */
export function parseTiledFile(text: string): unknown {
  const trimmed = text.trimStart();
  if (!trimmed.startsWith("<")) return parseJson(text);
  checkStatedSize(trimmed);
  try {
    const root = parseXml(tilesAsCsv(trimmed), { ignoreUndefinedEntities: true })
      .root as XmlElement;
    const convert = root.name === "map" ? mapOf : root.name === "template" ? templateOf : tilesetOf;
    return { ...convert(root), type: root.name };
  } catch (error) {
    throw damaged(text, "XML", messageOf(error).split("\n")[0]);
  }
}

/** Refuses a map by its opening tag alone, since the rest can take seconds to parse. */
function checkStatedSize(text: string): void {
  const tag = /^(?:<\?[^>]*>\s*)?(?:<!DOCTYPE[^>]*>\s*)?<map\s[^>]*/.exec(text)?.[0] ?? "";
  const [width, height, infinite] = ["width", "height", "infinite"].map((name) =>
    Number(new RegExp(`\\s${name}=["'](\\d+)`).exec(tag)?.[1] ?? 0),
  );
  if (infinite !== 1) checkSize(width, height, SPLIT);
}

/** Tiled's oldest form has an element for each tile. As CSV, the same layer parses many times faster. */
function tilesAsCsv(text: string): string {
  return text.replace(/<data>([^]*?)(<\/data>|$)/g, (whole, tiles: string, end: string) => {
    const csv = tiles.replace(/<tile(?: gid="(\d+)")? ?\/>/g, "0$1,");
    const isPlain = !/<(?!\/?chunk\b)/.test(csv) && csv !== tiles;
    return isPlain ? `<data encoding="csv">${csv}${end}` : whole;
  });
}

function childrenOf(parent: XmlElement, ...names: string[]): XmlElement[] {
  return parent.children.filter(
    (child): child is XmlElement => child instanceof XmlElement && names.includes(child.name),
  );
}

function childOf(parent: XmlElement, name: string): XmlElement | undefined {
  return childrenOf(parent, name).at(0);
}

function mapOf(map: XmlElement): Fields {
  return {
    ...map.attributes,
    infinite: map.attributes.infinite === "1",
    tilesets: childrenOf(map, "tileset").map(tilesetOf),
    layers: childrenOf(map, ...LAYERS).map(layerOf),
  };
}

function tilesetOf(tileset: XmlElement): Fields {
  const tiles = childrenOf(tileset, "tile").map((tile) => {
    const { source, width, height } = { ...childOf(tile, "image")?.attributes };
    const objects = childrenOf(tile, "objectgroup").flatMap((it) => childrenOf(it, "object"));
    const image = { image: source, imagewidth: width, imageheight: height };
    return { ...fieldsOf(tile), ...image, objectgroup: { objects } };
  });
  const { source: image, width: imagewidth } = { ...childOf(tileset, "image")?.attributes };
  const tileoffset = childOf(tileset, "tileoffset")?.attributes;
  return { ...tileset.attributes, image, imagewidth, tileoffset, tiles };
}

/** The attributes and the custom properties. */
function fieldsOf(element: XmlElement): Fields {
  const properties = propertiesOf(element).map(([name, value]) => ({ name, value }));
  return { ...element.attributes, properties };
}

function propertiesOf(element: XmlElement): [string, unknown][] {
  return childrenOf(element, "properties")
    .flatMap((list) => childrenOf(list, "property"))
    .map((property) => [property.attributes.name, valueOf(property)]);
}

function valueOf(property: XmlElement): unknown {
  const { type, value = property.text } = property.attributes;
  if (type === "list") return childrenOf(property, "item").map((it) => ({ value: valueOf(it) }));
  return type === "class" ? Object.fromEntries(propertiesOf(property)) : plain({ type, value });
}

function templateOf(template: XmlElement): Fields {
  return {
    tileset: childrenOf(template, "tileset").map(tilesetOf).at(0),
    object: childrenOf(template, "object").map(objectOf).at(0),
  };
}

function layerOf(layer: XmlElement): Fields {
  const data = childOf(layer, "data");
  return {
    ...fieldsOf(layer),
    ...(data && tilesOf(data)),
    objects: childrenOf(layer, "object").map(objectOf),
    layers: childrenOf(layer, ...LAYERS).map(layerOf),
  };
}

function tilesOf(data: XmlElement): Fields {
  const { encoding, compression } = data.attributes;
  const gidsIn = (holder: XmlElement): string | number[] =>
    encoding
      ? holder.text
      : childrenOf(holder, "tile").map(({ attributes: { gid = "0" } }) => Number(gid));
  const chunks = childrenOf(data, "chunk").map((it) => ({ ...it.attributes, data: gidsIn(it) }));
  return { encoding, compression, chunks, data: chunks.length > 0 ? undefined : gidsIn(data) };
}

function objectOf(object: XmlElement): Fields {
  const fields = fieldsOf(object);
  for (const { name } of childrenOf(object, "point", "ellipse")) fields[name] = true;
  for (const { name, attributes } of childrenOf(object, "polygon", "polyline")) {
    const { points = "" } = attributes;
    fields[name] = Array.from(points.matchAll(/([^\s,]*),(\S*)/g), ([, x, y]) => ({ x, y }));
  }
  return fields;
}
