/** Proves that there is a way from a region whichever cells are smashed. */
import { FALSE, literalOf, needsTrue, raises, TRUE, variableOf } from "../../task/literal.js";
import { START } from "../../task/task.js";
import type { Work } from "../../work.js";
import type { Passage, Regions } from "../regions/regions.js";
import { type Cells, listOf, type Way } from "./ways.js";

/** The states in a region in which some cells are as listed. The other cells may be anything. */
export interface Case {
  readonly region: number;
  readonly cells?: Cells;
  /** Passages that the hero has not taken. */
  readonly untaken?: ReadonlySet<Passage>;
}

/** A proof that takes more cases than this is given up. */
const MOST_CASES = 200;

/**
 * A part of a case for which no way was found. Undefined proves that each of its states has one.
 *
 * A way that guesses about cells covers the states in which all its guesses are right. That leaves a case
 * for each guess that is the first to be wrong, as in the DPLL procedure. A case that never arises needs no way.
 */
export function* caseWithNoWay(
  regions: Regions,
  whole: Case,
  findWay: (first: Way) => Work<Way | undefined>,
): Work<Case | undefined> {
  const cases = [whole];
  for (let count = 0, next; (next = cases.pop()); count++) {
    if (count === MOST_CASES) return next;
    let { cells } = next;
    const way = yield* findWay({ region: whole.region, cells, guesses: 0 });
    if (!way && (yield* mayArise(regions, next))) return next;
    for (const { literal, isGuess } of listOf(way?.cells)) {
      if (!isGuess) continue;
      const opposite = literalOf(variableOf(literal), needsTrue(literal) ? FALSE : TRUE);
      cases.push({ ...whole, cells: { literal: opposite, older: cells } });
      cells = { literal, older: cells };
    }
  }
  return undefined;
}

/** False is a proof. It looks back from the region for the start, and for a smash of each open cell. */
function* mayArise({ of, into }: Regions, doubt: Case): Work<boolean> {
  const { allows, toSmash } = historyOf(doubt);
  const earlier = new Set([doubt.region]);
  for (const later of earlier) {
    for (const passage of into[later].filter(allows)) {
      earlier.add(passage.from);
      for (const it of passage.literals) if (raises(it)) toSmash.delete(variableOf(it));
    }
    yield 1 + into[later].length / 8;
    if (earlier.has(of[START]) && toSmash.size === 0) return true;
  }
  return false;
}

/** The passages that may have led to a case, and the cells that were smashed. A cell that is whole has always been so. */
export function historyOf({ cells, untaken }: Case): {
  allows: (passage: Passage) => boolean;
  toSmash: Set<number>;
} {
  const [whole, toSmash] = [new Set<number>(), new Set<number>()];
  for (const { literal } of listOf(cells))
    (needsTrue(literal) ? toSmash : whole).add(variableOf(literal));
  const opens = (it: number): boolean => (needsTrue(it) || raises(it)) && whole.has(variableOf(it));
  return { allows: (it) => !untaken?.has(it) && !it.literals.some(opens), toSmash };
}
