import { needsTrue, sets, variableOf } from "../../task/literal.js";
import { START } from "../../task/task.js";
import type { Work } from "../../work.js";
import type { Passage, Regions } from "./regions.js";

/** Some items, coins and smashed cells, as their variables. */
export type Support = ReadonlySet<number>;

const MOST_JOINED = 10_000;

/**
 * For each passage, the least that the hero can have after it: whoever takes it has all of one of its
 * supports. The task may have no change but to take or smash things, and need nothing but to have them.
 * Undefined means that there are too many.
 *
 * This is the why-provenance of reachability, as antichains of sets. A support of a passage joins one of
 * its region with one of each key that it needs, which is a support of a passage that takes that key.
 */
export function* leastSupportsOf(regions: Regions): Work<Map<Passage, Support[]> | undefined> {
  const { keys, memory } = regions;
  const ofPassage = new Map<Passage, Support[]>();
  const ofRegion = new Map<number, Support[]>([[regions.of[START], [new Set()]]]);
  const ofKey = new Map<number, Support[]>(Array.from(keys.initial, (it) => [it, [new Set()]]));
  for (let hasChanged = true; hasChanged;) {
    hasChanged = false;
    for (const passage of regions.passages) {
      const { literals } = passage;
      const taken = literals.filter(sets).map(variableOf);
      let joined = (ofRegion.get(passage.from) ?? []).map((it) => new Set([...it, ...taken]));
      for (const need of literals.filter(needsTrue)) {
        const ways = ofKey.get(variableOf(need)) ?? [];
        if (joined.length * ways.length > MOST_JOINED) return undefined;
        joined = joined.flatMap((one) => ways.map((other) => new Set([...one, ...other])));
      }
      for (const support of joined) {
        yield 2 + (ofPassage.get(passage)?.length ?? 0);
        if (!addLeast(ofPassage, passage, support)) continue;
        hasChanged = true;
        memory.charge(100 + 24 * support.size);
        addLeast(ofRegion, passage.to, support);
        const names = taken.flatMap((it) => keys.namesOf.get(it) ?? []);
        for (const gained of [...taken, ...names.map((it) => it.active)])
          addLeast(ofKey, gained, support);
      }
    }
  }
  return ofPassage;
}

/** Adds a support in place of its supersets, unless a subset is there. */
function addLeast<K>(antichains: Map<K, Support[]>, key: K, support: Support): boolean {
  const isSubset = (a: Support, b: Support): boolean =>
    a.size <= b.size && [...a].every((it) => b.has(it));
  const old = antichains.get(key) ?? [];
  if (old.some((it) => isSubset(it, support))) return false;
  antichains.set(key, [...old.filter((it) => !isSubset(support, it)), support]);
  return true;
}
