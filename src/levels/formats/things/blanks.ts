/** What a game's rules have yet to say about the things in its levels. */
import { InputError, type Place } from "../../../base/errors.js";
import { quote } from "../../../base/text.js";
import type { Game } from "../../rules/game.js";
import { meaningOf } from "./meaning.js";
import { fitsPattern, fitsValue } from "./patterns.js";
import type { Thing, Trait } from "./thing.js";

export interface Blanks {
  /** The names that have no meaning. One that a tile has is not among the objects' too. */
  readonly tiles: readonly string[];
  readonly objects: readonly string[];
  /** Those that no line mentions, once for each value. */
  readonly traits: readonly Trait[];
}

/** A property with more values than this is one blank, for any value. */
const MOST_VALUES = 8;

export function blanksIn(things: readonly Thing[], game: Game): Blanks {
  const unknown = things.filter((it) => it.sort !== "picture" && meaningOf(game, it) === undefined);
  const tiles = new Set(unknown.filter((it) => it.sort !== "object").map((it) => it.name));
  const objects = new Set(unknown.map((it) => it.name).filter((name) => !tiles.has(name)));
  const traits = distinct(things.flatMap((it) => it.traits)).filter((it) => !isMentioned(game, it));
  return { tiles: [...tiles], objects: [...objects], traits };
}

/** A property that is false on one tile is there to be true on another. */
function distinct(traits: readonly Trait[]): Trait[] {
  const byName = new Map<string, { trait: Trait; values: Set<string> }>();
  for (const trait of traits) {
    const id = `${trait.sort} ${trait.name}`;
    const { values } = byName.get(id) ?? { values: new Set<string>() };
    const isFalse = trait.sort === "property" && trait.value === "false";
    byName.set(id, { trait, values: values.add(isFalse ? "true" : trait.value) });
  }
  return [...byName.values()].flatMap(({ trait, values }) =>
    Array.from(values.size > MOST_VALUES ? ["*"] : values, (value) => ({ ...trait, value })),
  );
}

function isMentioned({ matches, ignored }: Game, { sort, name, key }: Trait): boolean {
  if (ignored.some(({ pattern }) => fitsPattern(pattern, name))) return true;
  return matches.some(({ conditions }) =>
    conditions.some((it) =>
      sort === "tag"
        ? it.key === key && fitsValue(it, name)
        : it.key === key || it.key.startsWith(`${key}.`),
    ),
  );
}

/** A level has things of which its game says nothing. */
export class UnknownTiles extends InputError {
  /** Every name that has no meaning. */
  readonly tiles: readonly string[];

  /** `found` begins the message, and names the things. */
  constructor(tiles: readonly string[], found: string, place?: Place) {
    const advice = "`getaway init FOLDER` writes the lines that are missing";
    super("unknown-tiles", `${found}; ${advice}`, place);
    this.tiles = tiles;
  }
}

/** Throws an error that lists every blank, if there is one. */
export function checkNoBlanks(things: readonly Thing[], game: Game): void {
  const { tiles, objects, traits } = blanksIn(things, game);
  const namesOf = (sort: Trait["sort"]): string[] => [
    ...new Set(traits.filter((it) => it.sort === sort).map((it) => it.name)),
  ];
  const meaningless = [...listed("tile", "tiles", tiles), ...listed("object", "objects", objects)];
  const unmentioned = [
    ...listed("tile property", "tile properties", namesOf("property")),
    ...listed("tag", "tags", namesOf("tag")),
    ...namesOf("shape").map(() => 'the collision "shape" of its tiles'),
  ];
  const faults = [
    ...(meaningless.length > 0 ? [`no meaning for ${meaningless.join(" or ")}`] : []),
    ...(unmentioned.length > 0 ? [`no line mentions ${unmentioned.join(" or ")}`] : []),
  ];
  if (faults.length > 0) throw new UnknownTiles([...tiles, ...objects], faults.join("; "));
}

function listed(one: string, many: string, names: readonly string[]): string[] {
  if (names.length === 0) return [];
  const quoted = names.map((name) => (name === "" ? "with no name or layer name" : quote(name)));
  return [`the ${names.length === 1 ? one : many} ${quoted.join(", ")}`];
}
