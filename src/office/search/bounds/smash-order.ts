import type { Arrivals } from "./lower-bounds.js";
import { type Graph, OPEN, SMASHES } from "../graph/graph.js";
import type { Labels } from "../regression/labels.js";
import { Lists } from "../stores/lists.js";

/** The bound looks at every subset of at most this many cells. */
const MOST_CELLS = 3;

/** The bound is dear, so it is not worked out for a label this near to one of its cells. */
const NEAR = 2;

/** For each cell, the edges that a sweep has found to smash it. */
export class Smashers {
  private readonly edges: Lists;
  private readonly cells: number[] = [];
  private readonly soonest = new Float64Array(1 << MOST_CELLS);

  constructor(
    private readonly graph: Graph,
    private readonly arrivals: Arrivals,
  ) {
    this.edges = new Lists(graph.memory);
  }

  add(cell: number, edge: number): void {
    this.edges.add(cell, edge);
  }

  /**
   * A lower bound on the cost of smashing the first few cells that a label demands open, with travel
   * between the smashes free. The last smash is by a known edge, after its place is reached and the
   * other cells are smashed, or else by an edge that begins beyond the horizon.
   *
   * Where travel costs nothing, as on the scale of risk alone, this is what stops a label from
   * roaming the whole map in search of a cheaper way to smash a door.
   */
  bound(labels: Labels, label: number): number {
    const { graph, arrivals, edges, cells, soonest } = this;
    let count = 0;
    for (let at = labels.firstDemand(label); at < labels.firstDemand(label + 1); at++) {
      const demand = labels.demands[at];
      if ((demand & 3) !== OPEN) continue;
      if (graph.distance(demand >> 2, labels.place(label)) <= NEAR) return 0;
      if (count < MOST_CELLS) cells[count++] = demand >> 2;
    }
    for (let set = 1; set < 1 << count; set++) {
      let least = arrivals.horizon + arrivals.scale.smash;
      for (let index = 0; index < count; index++) {
        if ((set & (1 << index)) === 0) continue;
        for (let link = edges.first(cells[index]); link !== 0; link = edges.next(link)) {
          const edge = edges.value(link);
          const others = soonest[set & ~this.smashedBy(edge, count)];
          const ready = Math.max(others, arrivals.at(graph.source(edge)));
          least = Math.min(least, ready + arrivals.scale.costs[graph.action(edge)]);
        }
      }
      soonest[set] = least;
    }
    return soonest[(1 << count) - 1];
  }

  release(): void {
    this.edges.release();
  }

  /** Which of the first `count` chosen cells an edge smashes, as bits. */
  private smashedBy(edge: number, count: number): number {
    const { graph, cells } = this;
    let set = 0;
    for (let at = graph.firstLiteral(edge); at < graph.firstLiteral(edge + 1); at++) {
      for (let index = 0; index < count; index++) {
        if (graph.literals[at] === 4 * cells[index] + SMASHES) set |= 1 << index;
      }
    }
    return set;
  }
}
