/**
 * Finds the regions from which nothing that the hero does can cut off the way back. There, a good change
 * that is passed by can always be made later, so the search for softlocks may make it at once.
 */
import {
  FALSE,
  flips,
  literalOf,
  preconditionOf,
  raises,
  sets,
  takes,
  TAKES,
  TRUE,
  variableOf,
} from "../../task/literal.js";
import { DEAD, END, START } from "../../task/task.js";
import type { Work } from "../../work.js";
import type { Harm } from "./harm.js";
import type { Passage, Regions } from "./regions.js";

/** Literals, each TRUE or FALSE, that are sure to hold. */
type Known = Set<number>;

/** A passage that may be for good, and all that the hero is sure to have there. */
export interface Doubt {
  readonly passage: Passage;
  readonly known: ReadonlySet<number>;
}

/** The regions that lead to such a passage. */
export function* irreversibleFrom(
  regions: Regions,
  harm: Harm,
): Work<{ irreversible: Set<number>; doubts: Doubt[] }> {
  const known = yield* knownInRegions(regions);
  const implied = impliedByKeys(regions, harm, known);
  const doubts: Doubt[] = [];
  for (const passage of regions.passages) {
    const before = known.get(passage.from);
    if (!before) continue;
    for (const literal of before) for (const it of implied.get(literal) ?? []) before.add(it);
    if (!(yield* canBeUndone(regions, harm, passage, after(regions, before, passage))))
      doubts.push({ passage, known: before });
  }
  return { irreversible: regions.leadingTo(doubts.map(({ passage }) => passage.from)), doubts };
}

/** A hero who has the only key of a name has been where it lay, and still has all that was needed there and cannot be lost. */
function impliedByKeys(
  regions: Regions,
  { switched }: Harm,
  known: ReadonlyMap<number, Known>,
): Map<number, number[]> {
  const { keys } = regions;
  const names = [...keys.names.values()].filter(
    ({ on }) => !switched.has(on) && !keys.initial.has(on),
  );
  const lasting = [
    ...keys.items.values(),
    ...names.flatMap(({ locks, active }) => (locks.length === 0 ? active : [])),
  ].map((it) => literalOf(it, TRUE));
  const implied = new Map<number, number[]>();
  for (const { items, held, active, holds } of names) {
    if (items.length !== 1 || held > 0) continue;
    const afterTaking = regions.passages
      .filter(
        ({ literals, from }) => known.has(from) && literals.includes(literalOf(items[0], TAKES)),
      )
      .map((it) => after(regions, known.get(it.from) as Known, it));
    const sure = lasting.filter((literal) => afterTaking.every((it) => it.has(literal)));
    for (const variable of [active, holds]) implied.set(literalOf(variable, TRUE), sure);
  }
  return implied;
}

/** A must-analysis: what is known in a region is what is known after every passage into it. */
function* knownInRegions(regions: Regions): Work<Map<number, Known>> {
  const known = new Map([[regions.of[START], new Set<number>()]]);
  const changed = new Set(known.keys());
  for (const region of changed) {
    changed.delete(region);
    for (const passage of regions.out[region]) {
      const arriving = after(regions, known.get(region) as Known, passage);
      const old = known.get(passage.to);
      const shared = old ? new Set([...old].filter((it) => arriving.has(it))) : arriving;
      if (!old) regions.memory.charge(100 + 24 * shared.size);
      if (shared.size !== old?.size) changed.add(passage.to);
      known.set(passage.to, shared);
      yield 1 + arriving.size / 8;
    }
  }
  return known;
}

function after({ keys }: Regions, before: Known, { literals }: Passage): Known {
  const known = new Set(before);
  for (const literal of literals) if (!takes(literal)) known.add(preconditionOf(literal));
  for (const literal of literals.filter(sets)) {
    const variable = variableOf(literal);
    known.delete(literalOf(variable, FALSE));
    if (!flips(literal)) known.add(literalOf(variable, TRUE));
    for (const { holds, active, locks } of keys.namesOf.get(variable) ?? []) {
      for (const derived of [holds, active]) {
        known.delete(literalOf(derived, FALSE));
        if (flips(literal) || raises(literal)) known.delete(literalOf(derived, TRUE));
        else if (locks.length === 0) known.add(literalOf(derived, TRUE));
      }
    }
  }
  return known;
}

/**
 * A switch is undone by pressing it again. A key that opens only locks is not missed on the way back.
 * After a move, the hero must be sure to get back, finish or die, with only harmless changes.
 */
function* canBeUndone(regions: Regions, harm: Harm, passage: Passage, known: Known): Work<boolean> {
  const { task, keys } = regions;
  const changes = (it: Passage): number[] => it.literals.filter(sets);
  const isHarmless = (literal: number): boolean => harm.harmless.has(variableOf(literal));
  const isMild = (it: number): boolean =>
    flips(it) || isHarmless(it) || harm.rivals.has(variableOf(it));
  if (passage.to < START) return true;
  if (!changes(passage).every(isMild)) return false;
  const isSure = (it: Passage): boolean =>
    it.literals.every((literal) => (sets(literal) ? isHarmless(literal) : known.has(literal)));
  // A change that is made on the way is sure only if the hero can return from it, to go on from here.
  for (let size = -1; size < known.size;) {
    size = known.size;
    const ahead = regions.flood(passage.to, isSure, passage.from);
    yield 1 + 2 * ahead.size;
    if (ahead.has(passage.from) || ahead.has(DEAD) || (ahead.has(END) && task.goals.length === 0))
      return true;
    const returning = new Set([passage.to]);
    for (const region of returning) {
      for (const back of regions.into[region].filter((it) => ahead.has(it.from) && isSure(it))) {
        returning.add(back.from);
        const made = changes(back);
        // Switches that flip together may be out of step, so only a lone one can surely be turned on.
        for (const literal of made.length > 1 && made.some(flips) ? [] : made)
          for (const { active, locks } of keys.namesOf.get(variableOf(literal)) ?? [])
            if (locks.length === 0) known.add(literalOf(active, TRUE));
      }
    }
  }
  return false;
}
