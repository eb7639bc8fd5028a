/** The variables of a level's items, doors, locks and switches, and how edges change them. */
import type { Fixtures, Lock } from "../../rules/fixtures.js";
import {
  FALSE,
  flips,
  FLIPS,
  holds,
  literalOf,
  RAISES,
  sets,
  TRUE,
  variableOf,
} from "./literal.js";
import type { Task } from "./task.js";

/** The variables of one name. */
export interface Name {
  /** How many the hero holds at the start. */
  readonly held: number;
  /** True once taken. A cell with two of the name is here twice. */
  readonly items: number[];
  /** True once opened. */
  readonly locks: number[];
  /** Derived: the hero holds one. */
  readonly holds: number;
  /** Whether its switch is on. */
  readonly on: number;
  /** Derived: `holds` or `on`. Doors and abilities read it. */
  readonly active: number;
}

/** The variables that are true in a state. */
export type Values = ReadonlySet<number>;

/**
 * A count is no variable of its own, but follows from the items taken and the locks opened. So edges
 * set only those, and read derived variables, which are worked out again after each change.
 */
export class Keys {
  readonly names = new Map<string, Name>();
  /** The variable of each cell that has an item of some use. */
  readonly items = new Map<number, number>();
  readonly locks = new Map<Lock, number>();
  /** For each item, lock and switch, the names that it bears on. */
  readonly namesOf = new Map<number, Name[]>();
  readonly initial: Values;

  /** `newVariable` takes the cell that the variable belongs to, if it has one. */
  constructor(
    private readonly task: Task,
    readonly fixtures: Fixtures,
    abilities: readonly string[],
    newVariable: (cell?: number) => number,
  ) {
    const initial = new Set<number>();
    const gates = [...fixtures.doors.values(), ...fixtures.locks.values()];
    for (const text of new Set([...gates.map((it) => it.name), ...abilities])) {
      const [holds, on, active] = [newVariable(), newVariable(), newVariable()];
      const name = { held: fixtures.held.get(text) ?? 0, items: [], locks: [], holds, on, active };
      this.names.set(text, name);
      this.namesOf.set(on, [name]);
      if (fixtures.on.has(text)) initial.add(on);
    }
    for (const [cell, items] of fixtures.items) {
      const names = items.flatMap((it) => this.names.get(it.name) ?? []);
      if (names.length === 0) continue;
      const variable = newVariable(cell);
      this.items.set(cell, variable);
      this.namesOf.set(variable, names);
      for (const name of names) name.items.push(variable);
    }
    for (const lock of new Set(fixtures.locks.values())) {
      const [variable, name] = [newVariable(lock.cells[0]), this.named(lock.name)];
      this.locks.set(lock, variable);
      this.namesOf.set(variable, [name]);
      name.locks.push(variable);
    }
    for (const name of this.names.values()) derive(name, initial);
    this.initial = initial;
  }

  named(text: string): Name {
    return this.names.get(text) as Name;
  }

  /** The literal that says that a cell's door or lock is open, or shut. Undefined if it has none. */
  gateAt(cell: number, isOpen: boolean): number | undefined {
    const [door, lock] = [this.fixtures.doors.get(cell), this.fixtures.locks.get(cell)];
    const variable = door ? this.named(door.name).active : lock && this.locks.get(lock);
    return variable && literalOf(variable, isOpen === !door?.isReversed ? TRUE : FALSE);
  }

  /** The literals of `Unlock` on a cell's lock. */
  toUnlock(cell: number): number[] {
    const lock = this.fixtures.locks.get(cell) as Lock;
    return [
      literalOf(this.named(lock.name).holds, TRUE),
      literalOf(this.locks.get(lock) as number, RAISES),
    ];
  }

  /** The literals of `Press` on a cell's switches. */
  toPress(cell: number): number[] {
    const names = new Set(
      this.fixtures.switches.get(cell)?.flatMap(({ name }) => this.names.get(name) ?? []),
    );
    return Array.from(names, ({ on }) => literalOf(on, FLIPS));
  }

  /** The fixtures of the rules, as far as doors, locks and abilities can tell. */
  fixturesAt(values: Values): Fixtures {
    const [{ fixtures }, names] = [this, [...this.names]];
    return {
      ...fixtures,
      items: new Map(
        [...fixtures.items].filter(([cell]) => !values.has(this.items.get(cell) ?? -1)),
      ),
      locks: new Map(
        [...fixtures.locks].filter(([, lock]) => !values.has(this.locks.get(lock) ?? -1)),
      ),
      held: new Map(names.map(([text, name]) => [text, countOf(name, values)])),
      on: new Set(names.flatMap(([text, { on }]) => (values.has(on) ? text : []))),
    };
  }

  /** The opposite of `fixturesAt`. */
  valuesOf({ items, locks, on }: Fixtures): Set<number> {
    const values = new Set<number>();
    for (const [cell, item] of this.items) if (!items.has(cell)) values.add(item);
    for (const [{ cells }, lock] of this.locks) if (!locks.has(cells[0])) values.add(lock);
    for (const [text, name] of this.names)
      derive(name, on.has(text) ? values.add(name.on) : values);
    return values;
  }

  meets(edge: number, values: Values): boolean {
    const { task } = this;
    for (let at = task.firstLiteral(edge); at < task.firstLiteral(edge + 1); at++)
      if (!holds(task.literals[at], values.has(variableOf(task.literals[at])))) return false;
    return true;
  }

  changes(edge: number, values: Values): boolean {
    const { task } = this;
    for (let at = task.firstLiteral(edge); at < task.firstLiteral(edge + 1); at++) {
      const literal = task.literals[at];
      if (flips(literal) || (sets(literal) && !values.has(variableOf(literal)))) return true;
    }
    return false;
  }

  /** The values after some items and coins were taken, and nothing else has changed. */
  having(taken: Iterable<number>): Values {
    const values = new Set([...this.initial, ...taken]);
    for (const name of this.names.values()) derive(name, values);
    return values;
  }

  apply(edge: number, values: Set<number>): Set<number> {
    for (const literal of this.task.literalsOf(edge)) {
      if (!sets(literal)) continue;
      const variable = variableOf(literal);
      if (!(flips(literal) && values.delete(variable))) values.add(variable);
      for (const name of this.namesOf.get(variable) ?? []) derive(name, values);
    }
    return values;
  }
}

export function countOf({ held, items, locks }: Name, values: Values): number {
  let count = held;
  for (const item of items) if (values.has(item)) count++;
  for (const lock of locks) if (values.has(lock)) count--;
  return count;
}

function derive(name: Name, values: Set<number>): void {
  const isHeld = countOf(name, values) > 0;
  values[isHeld ? "add" : "delete"](name.holds);
  values[isHeld || values.has(name.on) ? "add" : "delete"](name.active);
}
