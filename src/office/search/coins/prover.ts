import { START } from "../graph/graph.js";
import { replayEdges } from "../graph/replay.js";
import type { Limit } from "../plans.js";
import { SLICE, type Task } from "../task.js";
import { AbstractSearch } from "./abstract-search.js";
import { CellAbstraction } from "./cell-abstraction.js";
import type { CoinGraph } from "./coin-graph.js";
import type { Incumbent } from "./incumbent.js";
import { refineCells, withSmashes } from "./refinement.js";
import type { TourBound } from "./tour-bound.js";

export class Prover {
  lowerBound = 0;
  labels = 0;
  rounds = 0;
  readonly cells: CellAbstraction;

  constructor(
    private readonly level: CoinGraph,
    readonly bound: TourBound,
  ) {
    this.cells = new CellAbstraction(level.graph);
  }

  *run(incumbent: Incumbent): Task {
    const { level, cells, bound } = this;
    const { graph } = level;
    for (;;) {
      this.rounds++;
      const abstract = yield* this.cheapestAbstract(incumbent);
      if (!abstract) return;
      const edges = withSmashes(graph, abstract);
      const { failed } = replayEdges(graph, edges);
      const taken = new Set(
        [START, ...edges.map((edge) => graph.target(edge))].flatMap((place) =>
          level.coinsAt(place),
        ),
      );
      const missed = [...level.cells.keys()].filter((coin) => !taken.has(coin));
      const actions = edges.map((edge) => graph.actions[graph.action(edge)]);
      if (failed.length === 0 && missed.length === 0) incumbent.offer(actions);
      if (incumbent.effort <= this.lowerBound) return;
      if (missed.length > 0) yield* bound.add(yield* this.farthest(missed, edges));
      else refineCells(graph, cells, abstract, failed);
    }
  }

  private *farthest(missed: readonly number[], edges: readonly number[]): Task<number> {
    const { level, bound } = this;
    const { graph } = level;
    const route = [START, ...edges.map((edge) => graph.target(edge))];
    const back = yield* level.distancesTo(route, bound.travelCost);
    let best = missed[0];
    let most = -1;
    for (const coin of missed) {
      const to = yield* level.distancesTo(level.placesOf[coin], bound.travelCost);
      const detour =
        Math.min(1e9, level.from(coin, back)) +
        route.reduce((least, place) => Math.min(least, to[place]), Infinity);
      graph.memory.release(to);
      if (detour > most) [best, most] = [coin, detour];
    }
    graph.memory.release(back);
    return best;
  }

  private *cheapestAbstract(incumbent: Incumbent): Task<number[] | undefined> {
    const search = new AbstractSearch(this.level, this.cells, this.bound, incumbent.limit);
    const before = this.labels;
    try {
      for (;;) {
        search.ceiling = incumbent.effort;
        const edges = search.runSlice();
        this.labels = before + search.count;
        this.lowerBound = Math.max(
          this.lowerBound,
          Math.min(search.lowerBound, search.ceiling, Number.MAX_SAFE_INTEGER),
        );
        yield SLICE;
        if (edges || search.lowerBound >= search.ceiling) return edges;
      }
    } finally {
      search.release();
    }
  }
}
