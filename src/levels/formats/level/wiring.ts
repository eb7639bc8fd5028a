/** Makes a level's fixtures from those that its things have placed. */
import { InputError } from "../../../base/errors.js";
import { printable, quote } from "../../../base/text.js";
import { EMPTY, kindMeets } from "../../rules/cell-kinds.js";
import type { Fixture, Fixtures, Link, Lock } from "../../rules/fixtures.js";
import { type LevelMap, settingOf } from "../../rules/map.js";
import { cellsBeside, pointOf } from "../../rules/state.js";
import { describePoint } from "../cell.js";
import type { Thing } from "../things/thing.js";

export type Placed = readonly [cell: number, fixture: Fixture];

/** A key for which `{KEY}` in a name stands. A list gives a fixture for each of its items. */
const KEY = /\{([^{}]+)\}/;

/** The fixtures that a thing is, under a meaning whose name may have keys in it. */
export function fixturesFor(meaning: Fixture, thing: Thing): Fixture[] {
  const filled = (name: string): string[] => {
    const found = KEY.exec(name);
    if (!found) return [name];
    const [mark, key] = found;
    const values = thing.keys.get(key)?.filter((it) => it !== "") ?? [];
    if (values.length === 0) {
      const message = `the ${meaning.sort} ${quote(thing.name)} has no value for ${quote(mark)}; set one, or give such things a later line with ${printable(key)}=""`;
      throw new InputError("no-name", message);
    }
    const [before, after] = [name.slice(0, found.index), name.slice(found.index + mark.length)];
    return values.flatMap((value) => filled(after).map((rest) => before + value + rest));
  };
  const names = filled(meaning.name);
  if (names.length > 1 && meaning.sort !== "switch" && meaning.sort !== "item") {
    const message = `the ${meaning.sort} ${quote(thing.name)} has ${names.length} names, which only a switch or an item may`;
    throw new InputError("two-names", message);
  }
  const own = thing.sort === "character" ? "" : thing.name;
  const noun = /^[A-Z][a-z]+$/.test(own) ? own.toLowerCase() : own || meaning.sort;
  return names.map((name) => {
    const isTold = name.startsWith("#") || name.toLowerCase() === noun.toLowerCase();
    return { ...meaning, name, label: printable(isTold ? noun : `${name} ${noun}`) };
  });
}

/**
 * `anchors` holds the cell of each object that a reference may name. It clears the terrain under each
 * door and lock, unless a body fits in that.
 */
export function wire(
  map: LevelMap,
  placed: readonly Placed[],
  anchors: ReadonlyMap<string, number>,
): Fixtures {
  const [items, switches] = [new Map<number, Fixture[]>(), new Map<number, Fixture[]>()];
  const gates = new Map<number, Fixture>();
  for (const [cell, fixture] of placed) {
    const lists =
      fixture.sort === "item" ? items : fixture.sort === "switch" ? switches : undefined;
    lists?.set(cell, [...(lists.get(cell) ?? []), fixture]);
    if (fixture.sort !== "door" && fixture.sort !== "lock") continue;
    gates.set(cell, fixture);
    if (!kindMeets(settingOf(map).kinds, map.cells[cell], "open")) map.cells[cell] = EMPTY;
  }
  const doors = new Map([...gates].filter(([, { sort }]) => sort === "door"));
  const [locks, links] = [locksOf(map, gates), linksOf(map, placed, anchors)];
  return { items, doors, locks, switches, links, held: new Map(), on: new Set() };
}

/** Cells of one name that join side to side are one lock. */
function locksOf(map: LevelMap, gates: ReadonlyMap<number, Fixture>): Map<number, Lock> {
  const locks = new Map<number, Lock>();
  for (const [first, fixture] of gates) {
    if (fixture.sort !== "lock" || locks.has(first)) continue;
    const lock = { ...fixture, cells: [first] };
    locks.set(first, lock);
    for (const cell of lock.cells) {
      for (const next of cellsBeside(map, cell)) {
        if (
          gates.get(next)?.sort !== "lock" ||
          gates.get(next)?.name !== lock.name ||
          locks.has(next)
        )
          continue;
        locks.set(next, lock);
        lock.cells.push(next);
      }
    }
  }
  return locks;
}

/** A link with no other end is left out. It may lead to another level. */
function linksOf(
  map: LevelMap,
  placed: readonly Placed[],
  anchors: ReadonlyMap<string, number>,
): Map<number, Link> {
  const cellsOf = new Map<string, Set<number>>();
  for (const [cell, { sort, name }] of placed)
    cellsOf.set(`${sort} ${name}`, (cellsOf.get(`${sort} ${name}`) ?? new Set<number>()).add(cell));
  const links = new Map<number, Link>();
  for (const [cell, link] of placed) {
    if (link.sort !== "link") continue;
    const anchor = anchors.get(link.name);
    const others = [...(cellsOf.get(`link ${link.name}`) ?? [])].filter((it) => it !== cell);
    const isReferred = anchor !== undefined && anchor !== cell;
    const ends = [...(cellsOf.get(`arrival ${link.name}`) ?? (isReferred ? [anchor] : others))];
    const refuse = (why: string): never => {
      throw new InputError(
        "bad-link",
        `the ${link.label} at ${describePoint(map, pointOf(map, cell))} ${why}`,
      );
    };
    if (ends.length > 1)
      refuse(`could lead to ${ends.length} places; a name has two links, or one arrival`);
    if (ends.length === 0) continue;
    if ((links.get(cell)?.to ?? ends[0]) !== ends[0]) refuse("shares its cell with another link");
    links.set(cell, { ...link, to: ends[0] });
  }
  return links;
}

/** On each link that leads nowhere. */
export function notesOnLinks(map: LevelMap, placed: readonly Placed[]): string[] {
  return placed
    .filter(([cell, { sort }]) => sort === "link" && !map.setting?.fixtures?.links.has(cell))
    .map(
      ([cell, { label }]) =>
        `the ${label} at ${describePoint(map, pointOf(map, cell))} has no other end in this level`,
    );
}
