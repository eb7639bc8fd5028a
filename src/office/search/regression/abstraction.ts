import { type Graph, OPEN, SMASHES } from "../graph/graph.js";

/**
 * Which demands a label carries on. Forgetting one only lets more labels through and lets more of
 * them merge, so a lower bound stays a lower bound. But a plan must be replayed before it is believed.
 */
export interface Recall {
  holds(demand: number, place: number): boolean;
  /** Makes sure that a plan which failed on these cells, in this order, is not found for ever. */
  learn(cells: readonly number[]): void;
}

/** Holds every demand for an open cell, and a demand for a whole one only while it is near. */
export class NearbyRecall implements Recall {
  /** For each cell, how much its own radius has been widened. */
  private extra: Int32Array;

  constructor(
    private readonly graph: Graph,
    private readonly radius: number,
  ) {
    this.extra = graph.memory.ints(16);
  }

  holds(demand: number, place: number): boolean {
    if ((demand & 3) === OPEN) return true;
    const cell = demand >> 2;
    const radius = this.radius + (cell < this.extra.length ? this.extra[cell] : 0);
    return this.graph.distance(cell, place) <= radius;
  }

  learn(cells: readonly number[]): void {
    for (const cell of new Set(cells)) {
      if (cell >= this.extra.length) this.extra = this.graph.memory.grow(this.extra, cell + 1);
      this.extra[cell] = Math.min(2 * this.extra[cell] + 2, this.graph.map.cells.length);
    }
  }
}

/**
 * Holds only the demands on a few chosen cells, at any distance. A place that cannot be reached is
 * mostly so because of two or three cells near it, and this shows that with few labels, where full
 * demands would try every way through the rubble behind.
 */
export class FocusedRecall implements Recall {
  private readonly cells = new Set<number>();

  holds(demand: number): boolean {
    return this.cells.has(demand >> 2);
  }

  /** The last failure is the one nearest to the place in question. */
  learn(cells: readonly number[]): void {
    this.cells.add(cells[cells.length - 1]);
  }
}

/** Takes edges with full memory. They are legal if no cell `failed`. */
export function replayEdges(
  graph: Graph,
  edges: readonly number[],
  smashedBefore: (cell: number) => boolean = () => false,
): { smashed: Set<number>; failed: number[] } {
  const smashed = new Set<number>();
  const failed: number[] = [];
  for (const edge of edges) {
    for (let at = graph.firstLiteral(edge); at < graph.firstLiteral(edge + 1); at++) {
      const kind = graph.literals[at] & 3;
      const cell = graph.literals[at] >> 2;
      if ((kind === OPEN) !== (smashed.has(cell) || smashedBefore(cell))) failed.push(cell);
      if (kind === SMASHES) smashed.add(cell);
    }
  }
  return { smashed, failed };
}
