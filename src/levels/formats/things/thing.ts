/** What a level of any format is made of, before a game gives it a meaning. */
import { InputError } from "../../../base/errors.js";
import { isRecord } from "../../../base/values.js";

/** The keys of a `match` line that are no custom property. */
const OWN_KEYS = [
  "layer",
  "class",
  "name",
  "id",
  "tileset",
  "tag",
  "shape",
  "self",
  "referrer",
] as const;

/** A property that has the name of one of those keys goes by this and its name. */
const PROPERTY_PREFIX = "property.";
const MOST_NESTING = 32;

/** The values that a thing has for each key. */
export type Keys = ReadonlyMap<string, readonly string[]>;

/** A property, tag or collision shape of a tile, which some line of the rules must mention. */
export interface Trait {
  readonly sort: "property" | "tag" | "shape";
  /** What `ignore:` calls it. */
  readonly name: string;
  /** The condition that it meets. */
  readonly key: string;
  readonly value: string;
}

/** A tile, an object or an entity, apart from where it lies. */
export interface Thing {
  /** A `character` is a tile of a text level. A `picture` is a tile that needs no meaning. */
  readonly sort: "character" | "tile" | "picture" | "object";
  /** What a `tile` line calls it. Empty if it has no name at all. */
  readonly name: string;
  readonly keys: Keys;
  readonly traits: readonly Trait[];
  /** How many of it a level has, once that is read. */
  count?: number;
}

/** Custom properties or fields by name, with their values as JSON has them. */
export type Properties = Iterable<readonly [name: string, value: unknown]>;

export function characterThing(name: string): Thing {
  return { sort: "character", name, keys: keysOf({ class: [name], name: [name] }), traits: [] };
}

/** Of two properties with one name, the later counts. */
export function keysOf(
  own: Partial<Record<(typeof OWN_KEYS)[number], readonly string[]>>,
  properties: Properties = [],
): Keys {
  const keys = new Map<string, string[]>(Object.entries(own).map(([key, it]) => [key, [...it]]));
  for (const [name, value] of new Map(properties)) addValue(keys, propertyKey(name), value, 0);
  return keys;
}

export function propertyTraits(properties: Properties): Trait[] {
  return Array.from(properties, ([name, value]) => ({
    sort: "property",
    name,
    key: propertyKey(name),
    value: isScalar(value) ? String(value) : "*",
  }));
}

export function tagTrait(name: string): Trait {
  return { sort: "tag", name, key: "tag", value: name };
}

export const SHAPE_TRAIT: Trait = { sort: "shape", name: "shape", key: "shape", value: "true" };

function propertyKey(name: string): string {
  return OWN_KEYS.some((key) => key === name) ? PROPERTY_PREFIX + name : name;
}

function isScalar(value: unknown): value is string | number | boolean {
  return ["string", "number", "boolean"].includes(typeof value);
}

/** A list gives its key several values, null gives none, and a member's key is `KEY.MEMBER`. */
function addValue(keys: Map<string, string[]>, key: string, value: unknown, depth: number): void {
  if (depth > MOST_NESTING) {
    throw new InputError("too-large", `a property is nested over ${MOST_NESTING} deep`);
  }
  if (Array.isArray(value)) {
    for (const item of value) addValue(keys, key, item, depth + 1);
  } else if (isRecord(value)) {
    addValue(keys, key, "", depth);
    for (const [name, it] of Object.entries(value)) addValue(keys, `${key}.${name}`, it, depth + 1);
  } else if (isScalar(value)) {
    const values = keys.get(key) ?? [];
    values.push(String(value));
    keys.set(key, values);
  }
}
