import {
  holds,
  literalOf,
  needsTrue,
  preconditionOf,
  raises,
  takes,
  TRUE,
  variableOf,
} from "../../task/literal.js";
import { SLICE, type Work } from "../../work.js";
import { addTo, type Passage, type Regions } from "../regions/regions.js";

/** Literals about smashable cells, each TRUE or FALSE. The newest is first, and overrides older ones. */
export interface Cells {
  readonly literal: number;
  /** Whether a way needs this of a cell of which nothing was known. */
  readonly isGuess?: boolean;
  readonly older?: Cells;
}

/** Passages one after another, by the last of them. They can be taken wherever all their guesses are right. */
export interface Way {
  readonly region: number;
  readonly cells?: Cells;
  readonly guesses: number;
  readonly passage?: Passage;
  readonly before?: Way;
}

export interface Errand {
  /** Whether a way may end with a passage. */
  readonly isLast: (passage: Passage) => boolean;
  readonly allows?: (passage: Passage) => boolean;
  /** Whether a cell of which nothing is known is whole, as it is for a hero who comes from the start. */
  readonly isFresh?: boolean;
}

/** To open one cell may need another open first. A way looks this far back. */
const MOST_SMASHES_IN_A_ROW = 3;

export function* listOf(newest?: Cells): Generator<Cells> {
  for (let cells = newest; cells; cells = cells.older) yield cells;
}

export function passagesOf(last: Way): Passage[] {
  const passages: Passage[] = [];
  for (let way: Way | undefined = last; way; way = way.before)
    if (way.passage) passages.push(way.passage);
  return passages.reverse();
}

/**
 * Finds ways between regions that guess little about cells. It keeps one way to each region, and smashes
 * a cell only just before it must be open. So it is quick, and its failure proves nothing.
 */
export class Ways {
  /** For each cell that can be smashed, the passages that do so. */
  private readonly smashes = new Map<number, Passage[]>();

  constructor(private readonly regions: Regions) {
    for (const passage of regions.passages)
      for (const it of passage.literals)
        if (raises(it)) addTo(this.smashes, variableOf(it), passage);
  }

  /** Dijkstra's algorithm, with the number of guesses as the cost. It adds each region that it comes to to `closed`. */
  *find(first: Way, errand: Errand, closed = new Set<number>()): Work<Way | undefined> {
    const { out } = this.regions;
    const buckets = [[first]];
    let work = 0;
    for (let guesses = 0; guesses < buckets.length; guesses++) {
      for (const way of buckets[guesses] ?? []) {
        if (way !== first && errand.isLast(way.passage as Passage)) return way;
        if (closed.size === closed.add(way.region).size) continue;
        for (const passage of out[way.region]) {
          const isLast = errand.isLast(passage);
          if (closed.has(passage.to) && !isLast) continue;
          const next = this.take(way, passage, errand, MOST_SMASHES_IN_A_ROW);
          if (next?.guesses === guesses && isLast) return next;
          if (next) (buckets[next.guesses] ??= []).push(next);
        }
        work += 1 + out[way.region].length / 4;
        if (work < SLICE) continue;
        yield work;
        work = 0;
      }
    }
    yield work;
    return undefined;
  }

  private take(first: Way, passage: Passage, errand: Errand, depth: number): Way | undefined {
    if (errand.allows?.(passage) === false) return undefined;
    let before = first;
    for (const literal of passage.literals)
      if (depth > 0 && needsTrue(literal))
        before = this.open(before, variableOf(literal), errand, depth - 1) ?? before;
    let { cells, guesses } = before;
    for (const literal of passage.literals) {
      if (takes(literal)) continue;
      const value = this.valueOf(cells, variableOf(literal), errand);
      if (value === undefined) {
        cells = { literal: preconditionOf(literal), isGuess: true, older: cells };
        guesses++;
      } else if (!holds(literal, value)) return undefined;
      if (raises(literal)) cells = { literal: literalOf(variableOf(literal), TRUE), older: cells };
    }
    return { region: passage.to, cells, guesses, passage, before };
  }

  /** Smashes a cell without leaving the region. If that needs nothing else, it does not matter whether the cell is open already. */
  private open(way: Way, cell: number, errand: Errand, depth: number): Way | undefined {
    const value = this.valueOf(way.cells, cell, errand);
    for (const smash of value ? [] : (this.smashes.get(cell) ?? [])) {
      if (smash.from !== way.region || smash.to !== way.region) continue;
      const after = value === false && this.take(way, smash, errand, depth);
      if (after) return after;
      if (value === undefined && smash.literals.every((it) => takes(it) || variableOf(it) === cell))
        return { ...way, cells: { literal: literalOf(cell, TRUE), older: way.cells } };
    }
    return undefined;
  }

  private valueOf(newest: Cells | undefined, cell: number, errand: Errand): boolean | undefined {
    for (let cells = newest; cells; cells = cells.older)
      if (variableOf(cells.literal) === cell) return needsTrue(cells.literal);
    return errand.isFresh || !this.smashes.has(cell) ? false : undefined;
  }
}
