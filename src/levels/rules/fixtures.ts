/** The things of a level that change, or that the hero uses: items, doors, locks, switches and links. */
import type { Action, Offset } from "./action.js";

export const FIXTURE_SORTS = ["item", "door", "lock", "switch", "link", "arrival"] as const;

export interface Fixture {
  readonly sort: (typeof FIXTURE_SORTS)[number];
  /** What ties it to others. One that begins with `#` is an editor's reference. */
  readonly name: string;
  /** For `door not NAME`. */
  readonly isReversed?: boolean;
  /** What the level calls it, such as "red key". */
  readonly label: string;
}

export interface Lock extends Fixture {
  /** All that open together. */
  readonly cells: readonly number[];
}

export interface Link extends Fixture {
  readonly to: number;
}

/** The fixtures at one moment, by their cells. An item that is taken is gone, and so is a lock that is opened. */
export interface Fixtures {
  readonly items: ReadonlyMap<number, readonly Fixture[]>;
  readonly doors: ReadonlyMap<number, Fixture>;
  readonly locks: ReadonlyMap<number, Lock>;
  readonly switches: ReadonlyMap<number, readonly Fixture[]>;
  readonly links: ReadonlyMap<number, Link>;
  /** How many items of each name the hero holds. */
  readonly held: ReadonlyMap<string, number>;
  readonly on: ReadonlySet<string>;
}

export const SIDES_OF_A_CELL = {
  Left: { dx: -1, dy: 0 },
  Right: { dx: 1, dy: 0 },
  Up: { dx: 0, dy: -1 },
  Down: { dx: 0, dy: 1 },
} as const satisfies Record<string, Offset>;

/** The actions that a game gets with these sorts of fixture. They keep the posture, so each has two pictures. */
export function actionsToUse(sorts: ReadonlySet<Fixture["sort"]>): Action[] {
  const sided = Object.entries(SIDES_OF_A_CELL);
  const all: (readonly [string, NonNullable<Action["uses"]>])[] = [
    ...sided.map(([side, at]) => [`Unlock ${side}`, { sort: "lock", at }] as const),
    ["Press", { sort: "switch" }],
    ...sided.map(([side, at]) => [`Press ${side}`, { sort: "switch", at }] as const),
    ["Enter", { sort: "link" }],
  ];
  const plain = { effort: 1, chance: 100, move: { dx: 0, dy: 0 }, conditions: [], smashes: [] };
  return all
    .filter(([, { sort }]) => sorts.has(sort))
    .flatMap(([name, uses]) =>
      (["standing", "crouching"] as const).map((from) => ({
        name,
        ...plain,
        from,
        to: from,
        uses,
      })),
    );
}

/** Whether the hero holds an item of this name, or a switch of this name is on. */
export function isActive(fixtures: Fixtures | undefined, name: string): boolean {
  return fixtures !== undefined && ((fixtures.held.get(name) ?? 0) > 0 || fixtures.on.has(name));
}

export function isShut(fixtures: Fixtures, cell: number): boolean {
  const door = fixtures.doors.get(cell);
  return door ? isActive(fixtures, door.name) === !!door.isReversed : fixtures.locks.has(cell);
}

export function afterTaking(fixtures: Fixtures, cells: readonly number[]): Fixtures {
  const taken = cells.flatMap((cell) => fixtures.items.get(cell) ?? []);
  if (taken.length === 0) return fixtures;
  const held = new Map(fixtures.held);
  for (const { name } of taken) held.set(name, (held.get(name) ?? 0) + 1);
  return { ...fixtures, held, items: without(fixtures.items, cells) };
}

export function afterUnlocking(fixtures: Fixtures, { name, cells }: Lock): Fixtures {
  const held = new Map(fixtures.held).set(name, (fixtures.held.get(name) ?? 0) - 1);
  return { ...fixtures, held, locks: without(fixtures.locks, cells) };
}

export function afterPressing(fixtures: Fixtures, switches: readonly Fixture[]): Fixtures {
  const on = new Set(fixtures.on);
  for (const name of new Set(switches.map((it) => it.name))) if (!on.delete(name)) on.add(name);
  return { ...fixtures, on };
}

function without<T>(map: ReadonlyMap<number, T>, cells: readonly number[]): Map<number, T> {
  const rest = new Map(map);
  for (const cell of cells) rest.delete(cell);
  return rest;
}
