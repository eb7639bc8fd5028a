import { START } from "../graph/graph.js";
import { replayEdges } from "../graph/replay.js";
import { SLICE, type Task } from "../task.js";
import { AbstractSearch } from "./abstract-search.js";
import { CellAbstraction } from "./cell-abstraction.js";
import type { CoinGraph } from "./coin-graph.js";
import type { Incumbent } from "./incumbent.js";
import { modelCellsUsed, refineCells, withSmashes } from "./refinement.js";
import type { TourBound } from "./tour-bound.js";

/** While a plan misses more coins than this, its route says too little to refine the cells by. */
const FEW_COINS = 2;

/**
 * Proves the least effort of a level with coins, by counterexample-guided abstraction refinement.
 *
 * The abstraction asks for only some of the coins, at first none, and is generous about smashed
 * cells. Every real plan is an abstract one of no more effort, so the cheapest abstract plan is a
 * lower bound. If that plan can be made real at no cost, it is optimal. If not, a coin that it missed
 * is asked for too, or the cells on which it cheated are described better.
 */
export class Prover {
  lowerBound = 0;
  labels = 0;
  /** The order in which the last abstract plan took its coins. */
  order?: readonly number[];
  private readonly cells: CellAbstraction;

  constructor(
    private readonly level: CoinGraph,
    private readonly bound: TourBound,
  ) {
    this.cells = new CellAbstraction(level.graph);
  }

  /** Ends when no plan within the incumbent's limit can beat it. */
  *run(incumbent: Incumbent): Task {
    const { level, cells, bound } = this;
    const { graph } = level;
    for (;;) {
      const abstract = yield* this.cheapestAbstract(incumbent);
      if (!abstract) return;
      const edges = yield* withSmashes(graph, abstract);
      const { failed } = replayEdges(graph, edges);
      const places = [START, ...edges.map((edge) => graph.target(edge))];
      const taken = new Set(places.flatMap((place) => level.coinsAt(place)));
      const missed = [...level.cells.keys()].filter((coin) => !taken.has(coin));
      this.order = [...taken];
      if (missed.length > 0) {
        yield* bound.add(yield* this.farthest(missed, places));
        if (missed.length <= FEW_COINS) refineCells(graph, cells, abstract, failed);
        continue;
      }
      if (failed.length === 0)
        incumbent.offer(edges.map((edge) => graph.actions[graph.action(edge)]));
      if (incumbent.effort <= this.lowerBound) return;
      if (!refineCells(graph, cells, abstract, failed) && !modelCellsUsed(graph, cells, abstract)) {
        throw new Error("the abstraction cannot be refined");
      }
    }
  }

  /** The coin with the longest way from a route and back. */
  private *farthest(coins: readonly number[], route: readonly number[]): Task<number> {
    const { level, bound } = this;
    const there = yield* level.distances("from", route, bound.travelCost);
    const back = yield* level.distances("to", route, bound.travelCost);
    const detour = (coin: number): number =>
      level.from(coin, there) + Math.min(1e9, level.from(coin, back));
    const farthest = coins.reduce((best, coin) => (detour(coin) > detour(best) ? coin : best));
    level.graph.memory.release(there, back);
    return farthest;
  }

  /** Undefined if no abstract plan is cheaper than the incumbent. */
  private *cheapestAbstract(incumbent: Incumbent): Task<number[] | undefined> {
    const search = new AbstractSearch(this.level, this.cells, this.bound, incumbent.limit);
    const before = this.labels;
    try {
      for (;;) {
        const edges = search.runSlice(incumbent.effort);
        const proven = Math.min(search.lowerBound, incumbent.effort);
        this.labels = before + search.count;
        if (proven < Infinity) this.lowerBound = Math.max(this.lowerBound, proven);
        if (edges || search.lowerBound >= incumbent.effort) return edges;
        yield SLICE;
      }
    } finally {
      search.release();
    }
  }
}
