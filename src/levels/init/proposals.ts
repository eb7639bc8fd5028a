/** The lines of a rules file that some levels call for, each with a meaning where their files suggest one. */
import { matchHead, tileHead } from "../formats/game/declare.js";
import { writeWord } from "../formats/game/conditions.js";
import { blanksIn } from "../formats/things/blanks.js";
import { decidingLine, meaningOf } from "../formats/things/meaning.js";
import type { Thing, Trait } from "../formats/things/thing.js";
import { type Game, nameOfMeaning } from "../rules/game.js";
import { isMoving, type Role, roleOf, SYMBOL_ROLES } from "./words.js";

export type Moves = "platformer" | "top-down";

export interface Proposal {
  /** What stands before the colon. Undefined if no line can name it. */
  readonly head: string | undefined;
  readonly name: string;
  /** `?` if the files do not tell. */
  readonly meaning: string;
  readonly remark?: string;
  readonly things: readonly Thing[];
  /** Whether later lines decide all its things, so that it is only a comment. */
  readonly isCovered?: boolean;
  /** Whether it is for a mark of tiles that no line mentions, for which their level is refused. */
  readonly isOverlooked?: boolean;
}

type Guess = Pick<Proposal, "meaning" | "remark">;

/** Of the lines that fit a thing the last decides, so they go in this order. */
export interface Proposals {
  readonly names: readonly Proposal[];
  /** For properties, tags and collision shapes. */
  readonly marks: readonly Proposal[];
  /** Backgrounds, in which a tile does not count whatever it is marked with. */
  readonly decor: readonly Proposal[];
}

const UNKNOWN: Guess = { meaning: "?" };
const SCENERY: Guess = { meaning: "scenery" };

/** What a property or a tag can say, from the general to the particular. */
const MARK_ROLES: readonly Role[] = [
  "solid",
  "ground",
  "platform",
  "slope",
  "one-way",
  "ladder",
  "deadly",
];
/** Keys that say where a thing is or what it is called, and so are no marks. */
const OWN_KEYS = /^(layer|class|name|id|tileset|shape|self|referrer)$/;

/** `levels` has the things of each level. Only what `game` has no line for gets one. */
export function proposalsFor(
  levels: readonly (readonly Thing[])[],
  game: Game,
  { moves, isNew }: { readonly moves?: Moves; readonly isNew: boolean },
): Proposals {
  const all = levels.flat();
  const guesser = new Guesser(levels, moves);
  const needsLine = (it: Thing): boolean =>
    !decidingLine(game, it) &&
    !(it.sort === "character" && "o|".includes(it.name)) &&
    (it.sort !== "picture" || it.name !== "");
  const fresh = all.filter(needsLine);
  const { traits } = blanksIn(all, game);
  const marks = guesser.marks(fresh, traits);
  const deciding = marks.filter(({ head, meaning }) => head !== "ignore" && meaning !== "?");
  const byMarks = new Set(deciding.flatMap((it) => it.things));
  const names = groups(
    fresh.toSorted((a, b) => Number(a.sort === "object") - Number(b.sort === "object")),
    (it) => it.name,
  ).flatMap(([name, things]): Proposal[] => {
    const own = meaningOf(game, things[0]);
    // What a file that is in use takes for a coin stays one.
    const implied = own === "coin" && isNew ? undefined : own;
    const guessFor = (some: readonly Thing[]): Guess =>
      implied === undefined
        ? guesser.guess(some, byMarks)
        : { meaning: nameOfMeaning(game, implied) };
    const layers = groups(things, layerOf).map(([layer, own]) => ({
      layer,
      things: own,
      ...guessFor(own),
    }));
    const [{ meaning, remark }] = layers;
    const others = layers.filter((it) => it.meaning !== meaning);
    return [
      {
        head: tileHead(name),
        name,
        meaning,
        remark,
        things: things.filter((it) => !others.some((other) => other.things.includes(it))),
      },
      ...others.map(({ layer, ...rest }) => ({
        head: headWithin(layer, rest.things[0]),
        name,
        ...rest,
      })),
    ];
  });
  const isDecor = (it: Proposal): boolean =>
    marks.length > 0 &&
    it.things.every((thing) => thing.sort !== "object" && roleOf([thing.name]) === "background") &&
    it.meaning === "scenery";
  const shapes = traits.some(({ sort }) => sort === "shape") ? shapeLines(names, all) : [];
  const decided = new Set([
    ...byMarks,
    ...shapes.flatMap((it) => (it.meaning === "solid" ? it.things : [])),
  ]);
  const isShaped = (it: Proposal): boolean => shapes.some((shape) => shape.name === it.name);
  return {
    names: names
      .filter((it) => !isDecor(it))
      .map((it) => (isShaped(it) ? { ...it, ...SCENERY } : it))
      .map((it) =>
        it.things.every((thing) => decided.has(thing))
          ? { ...it, isCovered: true, remark: "all decided below" }
          : it,
      ),
    marks: [...shapes, ...marks],
    decor: names.filter(isDecor),
  };
}

/** Only a game that is seen from the side has some things. */
export function likelyMoves(levels: readonly (readonly Thing[])[]): Moves | undefined {
  const roles = levels
    .flat()
    .flatMap((it) => [roleOfThing(it), ...marksOf(it).map(({ role }) => role)]);
  return roles.some((it) => it === "platform" || it === "one-way") ? "platformer" : undefined;
}

/** In a layer most of whose tiles have a collision shape, the shapes say what is solid. Elsewhere the names do. */
function shapeLines(names: readonly Proposal[], all: readonly Thing[]): Proposal[] {
  const hasShape = (it: Thing): boolean => it.keys.get("shape")?.[0] === "true";
  const lines = names.flatMap(({ name, meaning, things }) => {
    const shaped = things.filter((it) => it.sort === "tile" && hasShape(it));
    const decides =
      meaning === "?"
        ? shaped.length > 0
        : meaning === "solid" && 2 * countOf(shaped) > countOf(things);
    const head = decides && headWithin(layerOf(shaped[0]), shaped[0]);
    return head ? { head: `${head} shape=true`, name, meaning: "solid", things: shaped } : [];
  });
  const things = all.filter(hasShape);
  const named = new Set(names.flatMap((it) => it.things));
  if (!things.every((it) => named.has(it)))
    return [{ head: "match shape=true", name: "", meaning: "?", things, isOverlooked: true }];
  return lines.length > 0
    ? lines
    : [
        {
          head: "ignore",
          name: "",
          meaning: "shape",
          remark: "the names say what is solid",
          things,
        },
      ];
}

class Guesser {
  private readonly all: readonly Thing[];
  private readonly roles: ReadonlySet<Role | undefined>;
  private readonly starts: ReadonlySet<string>;

  constructor(
    private readonly levels: readonly (readonly Thing[])[],
    private readonly moves?: Moves,
  ) {
    this.all = levels.flat();
    const terrain = this.all.filter(({ sort }) => sort !== "picture");
    this.roles = new Set(
      terrain.flatMap((it) => [roleOfThing(it), ...marksOf(it).map(({ role }) => role)]),
    );
    const starts = this.all.filter((it) => roleOfThing(it) === "start");
    const named = starts.filter((it) => it.name !== layerOf(it));
    this.starts = new Set((named.length > 0 ? named : starts).map(({ name }) => name));
  }

  /** For things of one name in one layer. `byMarks` are those that a later line decides. */
  guess(things: readonly Thing[], byMarks: ReadonlySet<Thing>): Guess {
    const [first] = things;
    const role = roleOfThing(first);
    if (first.sort === "picture") return SCENERY;
    const isTrack = (it: Thing): boolean =>
      it.keys.get("referrer")?.some((name) => roleOf([name]) === "lift") ?? false;
    if (things.every(isTrack)) return { ...SCENERY, remark: "where a lift goes" };
    if (first.sort === "character" && role === undefined)
      return this.isAir(first.name) ? { meaning: "empty" } : UNKNOWN;
    // Where some tiles say that they are solid, the others are not.
    const hasSolidTiles = things.some((it) =>
      marksOf(it).some(
        (mark) => mark.role === "solid" && it.traits.some(({ key }) => key === mark.key),
      ),
    );
    if (hasSolidTiles) return SCENERY;
    const moves = isMoving([first.name, layerOf(first)]);
    if (
      moves &&
      (role === "platform" ||
        role === "lift" ||
        things.every((it) => marksOf(it).some((mark) => mark.role === "platform")))
    )
      return this.ofRole("lift");
    if (moves)
      return role === "deadly"
        ? { ...SCENERY, remark: "what moves is not modelled" }
        : role === "enemy"
          ? this.ofRole(role)
          : UNKNOWN;
    const isOnce = (level: readonly Thing[]): boolean =>
      countOf(level.filter(({ name }) => name === first.name)) <= 1;
    if (
      role === "start" &&
      !(this.starts.size === 1 && this.starts.has(first.name) && this.levels.every(isOnce))
    )
      return UNKNOWN;
    const guess = this.ofRole(role);
    return guess === UNKNOWN && things.every((it) => byMarks.has(it)) ? SCENERY : guess;
  }

  /** A line for each property or tag that says what a thing is, and for each that must be mentioned. */
  marks(fresh: readonly Thing[], traits: readonly Trait[]): Proposal[] {
    const isBlank = (key: string): boolean => traits.some((it) => it.key === key);
    const marked = this.all.flatMap((thing) =>
      marksOf(thing)
        .filter(({ key, role }) => isBlank(key) || (role !== "platform" && fresh.includes(thing)))
        .map((mark) => ({ ...mark, thing })),
    );
    const known = groups(marked, ({ key, value }) => `${key}=${value}`)
      .sort(([, [a]], [, [b]]) => MARK_ROLES.indexOf(a.role) - MARK_ROLES.indexOf(b.role))
      .map(([name, own]) => ({
        head: matchHead(own[0]),
        name,
        isOverlooked: isBlank(own[0].key),
        ...this.ofRole(own[0].role),
        things: own.map(({ thing }) => thing),
      }));
    const isOpen = ({ sort, key, value }: Trait): boolean =>
      sort !== "shape" &&
      !marked.some((it) => it.key === key && (sort !== "tag" || it.value === value));
    return [...this.unknownMarks(traits.filter(isOpen)), ...known];
  }

  /** A question for each, unless only enemies have it. */
  private unknownMarks(traits: readonly Trait[]): Proposal[] {
    const having = (key: string, value = "*"): Thing[] =>
      this.all.filter((it) =>
        it.traits.some((own) => own.key === key && [own.value, "*"].includes(value)),
      );
    const isEnemy = (it: Thing): boolean => it.sort === "object" && roleOfThing(it) === "enemy";
    const idle = traits.filter(({ name, key }) => writeWord(name) && having(key).every(isEnemy));
    const ignoring = {
      head: "ignore",
      name: "",
      meaning: [...new Set(idle.map(({ name }) => writeWord(name)))].join(" "),
      remark: "only enemies have these",
      things: [...new Set(idle.flatMap(({ key }) => having(key)))],
    };
    const questions = traits
      .filter((it) => !idle.includes(it))
      .map((trait) => ({
        head: matchHead(trait),
        name: trait.name,
        isOverlooked: true,
        meaning: "?",
        remark: `if it does not matter, write in its place: ignore: ${writeWord(trait.name) ?? "NAME"}`,
        things: having(trait.key, trait.value),
      }));
    return idle.length > 0 ? [ignoring, ...questions] : questions;
  }

  private ofRole(role: Role | undefined): Guess {
    const isSideView = this.moves === "platformer";
    const hasSolid =
      this.roles.has("solid") ||
      (isSideView && (this.roles.has("ground") || this.roles.has("stone")));
    const pickup = { ...SCENERY, remark: 'say "coin" if every one must be taken' };
    const guesses: Record<Role, Guess | false> = {
      doubt: UNKNOWN,
      background: SCENERY,
      decor: SCENERY,
      enemy: { ...SCENERY, remark: "enemies are not modelled" },
      lift: isSideView && {
        meaning: "lift",
        remark: "it must cover its track, or refer to where it goes",
      },
      spring: isSideView && { meaning: "spring ?", remark: "its take-off speed" },
      "one-way": this.moves !== "top-down" && { meaning: "one-way" },
      ladder: { meaning: "ladder" },
      slope: isSideView && { meaning: "slope" },
      deadly: { meaning: "deadly" },
      start: { meaning: "start" },
      goal: { meaning: "goal" },
      key: this.roles.has("gate")
        ? { meaning: "?", remark: "as in: item key, or scenery" }
        : pickup,
      gate: { meaning: "?", remark: "as in: goal, door key, lock key, switch NAME or link NAME" },
      pickup,
      solid: { meaning: "solid" },
      ground: this.moves !== undefined && (isSideView ? { meaning: "solid" } : SCENERY),
      stone: isSideView && { meaning: "solid" },
      platform:
        isSideView &&
        (hasSolid ? { meaning: "?", remark: "solid, or one-way?" } : { meaning: "solid" }),
      front: hasSolid && SCENERY,
    };
    return (role && guesses[role]) || UNKNOWN;
  }

  /** The commonest character, if it looks like nothing. */
  private isAir(symbol: string): boolean {
    const counts = groups(this.all, ({ name }) => name).map(
      ([name, things]) => [name, countOf(things)] as const,
    );
    return (
      symbol === "." ||
      ("-_0".includes(symbol) && counts.sort((a, b) => b[1] - a[1])[0][0] === symbol)
    );
  }
}

/** Its own names come first, unless its layer is a background. */
function roleOfThing(thing: Thing): Role | undefined {
  if (thing.sort === "character") return SYMBOL_ROLES[thing.name];
  const valuesOf = (...keys: string[]): string[] =>
    keys.flatMap((key) => thing.keys.get(key) ?? []);
  const [own, layer] = [roleOf(valuesOf("class", "name")), roleOf([layerOf(thing)])];
  if (layer === "background" && own !== "start" && own !== "goal") return layer;
  const tag = thing.sort === "object" ? roleOf(valuesOf("tag")) : undefined;
  // A layer that is named after the player, or after collisions, holds other things too.
  const isTelling =
    thing.name === layerOf(thing) ||
    /^\d+$/.test(thing.name) ||
    ["decor", "enemy", "pickup", "key", "deadly"].includes(layer ?? "");
  return own ?? tag ?? (isTelling ? layer : undefined);
}

interface Mark extends Pick<Trait, "key" | "value"> {
  readonly role: Role;
}

/** Such as `collides=true`, `type=ladder` or a tile's tag. */
function marksOf({ keys, sort }: Thing): Mark[] {
  return [...keys].flatMap(([key, values]) =>
    values.flatMap((value) => {
      const saysWhat =
        /^(type|kind|customData)$/i.test(key) || (key === "tag" && sort !== "object");
      const role = OWN_KEYS.test(key)
        ? undefined
        : roleOf(saysWhat ? [value] : /^(true|1)$/i.test(value) ? [key] : []);
      return role && MARK_ROLES.includes(role) ? { key, value, role } : [];
    }),
  );
}

function layerOf({ keys }: Thing): string {
  return keys.get("layer")?.[0] ?? "";
}

/** For the things of one name in one layer. */
function headWithin(layer: string, { name, keys }: Thing): string | undefined {
  const key = ["class", "name"].find((it) => keys.get(it)?.includes(name));
  const own = key ? `${key}=${writeWord(name)}` : name === layer ? 'class=""' : `id=${name}`;
  return writeWord(layer) && writeWord(name) ? `match layer=${writeWord(layer)} ${own}` : undefined;
}

export function countOf(things: readonly Thing[]): number {
  return things.reduce((sum, { count = 1 }) => sum + count, 0);
}

function groups<T>(items: readonly T[], keyOf: (item: T) => string): [string, T[]][] {
  const byKey = new Map<string, T[]>();
  for (const item of items)
    (byKey.get(keyOf(item)) ?? byKey.set(keyOf(item), []).get(keyOf(item)))?.push(item);
  return [...byKey];
}
