import { countOf, type Name, type Values } from "../../task/keys.js";
import {
  flips,
  needsFalse,
  needsTrue,
  raises,
  sets,
  takes,
  variableOf,
} from "../../task/literal.js";
import { CELL_LAYER, START } from "../../task/task.js";
import type { Work } from "../../work.js";
import type { Passage, Regions } from "./regions.js";

/** What a passage does in a state. After a `good` change, and before a `bad` one, the hero can do all the same or more. */
export type Effect = "none" | "good" | "bad" | "risky";

/** Derives from the whole task which changes can never be regretted. */
export class Harm {
  /** The coins, items, switches and smashable cells that shut nothing when they become true. */
  readonly harmless = new Set<number>();
  /**
   * The locks that shut nothing when opened, and whose key has no other use. Each has its rivals: the
   * other locks of its name that might be opened while it is shut.
   */
  readonly rivals = new Map<number, number[]>();
  /** The variables that some switch flips. */
  readonly switched = new Set<number>();

  constructor(private readonly regions: Regions) {}

  *derive(): Work<this> {
    const { regions, harmless } = this;
    const { task, keys } = regions;
    const [wantedFalse, read] = [new Set<number>(), new Set<number>()];
    /** For each switch variable, the sets of them that it is flipped with. */
    const flippedWith = new Map<number, Set<string>>();
    for (const { literals } of regions.passages) {
      for (const literal of literals) {
        const variable = variableOf(literal);
        if (!sets(literal)) read.add(variable);
        if (needsFalse(literal) && !raises(literal)) wantedFalse.add(variable);
        if (flips(literal))
          flippedWith.set(
            variable,
            (flippedWith.get(variable) ?? new Set<string>()).add(literals.join()),
          );
      }
      yield 1;
    }
    for (const variable of flippedWith.keys()) this.switched.add(variable);
    const onlyOpens = (variable: number): boolean =>
      (keys.namesOf.get(variable) ?? []).every(({ active }) => !wantedFalse.has(active));
    const loneSwitches = [...flippedWith].flatMap(([variable, groups]) =>
      groups.size === 1 ? variable : [],
    );
    for (const variable of [...task.goals, ...keys.items.values(), ...loneSwitches])
      if (onlyOpens(variable)) harmless.add(variable);
    for (const cell of this.pots()) if (!wantedFalse.has(cell)) harmless.add(cell);
    for (const { locks, active } of keys.names.values()) {
      for (const lock of read.has(active) ? [] : locks) {
        if (wantedFalse.has(lock)) continue;
        this.rivals.set(lock, this.openedBefore(lock, locks));
        yield regions.passages.length / 4;
      }
    }
    return this;
  }

  /** For a passage that can be taken. To open a lock is good if there are keys enough for its rivals too. */
  effectOf({ literals }: Passage, values: Values): Effect {
    const { keys } = this.regions;
    let effect: Effect = "none";
    for (const literal of literals) {
      const variable = variableOf(literal);
      if (!sets(literal) || (values.has(variable) && !flips(literal))) continue;
      const shut = this.rivals.get(variable)?.filter((it) => !values.has(it));
      const isSpare =
        shut && countOf(keys.namesOf.get(variable)?.[0] as Name, values) > shut.length;
      const own =
        !isSpare && !this.harmless.has(variable) ? "risky" : values.has(variable) ? "bad" : "good";
      if (own === "risky" || (effect !== "none" && effect !== own)) return "risky";
      effect = own;
    }
    return effect;
  }

  /** The cells for which each passage that smashes one does nothing else. Once it is open, none of those is missed. */
  private pots(): number[] {
    const { task, passages, into, of } = this.regions;
    const isPot = new Map<number, boolean>();
    for (const { from, to, literals } of passages) {
      const isTaken = (literal: number): boolean =>
        takes(literal) &&
        !flips(literal) &&
        from !== of[START] &&
        into[from].every((it) => it.from === from || it.literals.includes(literal));
      for (const smash of literals.filter(raises)) {
        const isAlone = literals.every((it) => it === smash || !sets(it) || isTaken(it));
        const cell = variableOf(smash);
        isPot.set(cell, isPot.get(cell) !== false && from === to && isAlone);
      }
    }
    return [...isPot.keys()].filter((it) => isPot.get(it) && task.layer(it) === CELL_LAYER);
  }

  private openedBefore(lock: number, locks: readonly number[]): number[] {
    const { regions } = this;
    const avoids = ({ literals }: Passage): boolean =>
      !literals.some((it) => needsTrue(it) && variableOf(it) === lock);
    const opened = new Set<number>();
    for (const region of locks.length > 1 ? regions.flood(regions.of[START], avoids).keys() : [])
      for (const { literals } of regions.out[region])
        for (const literal of literals) if (raises(literal)) opened.add(variableOf(literal));
    return locks.filter((it) => it !== lock && opened.has(it));
  }
}
