import { settingOf } from "../../rules/map.js";
import type { Puzzle } from "../../rules/puzzle.js";
import { coinsTouched } from "../../rules/state.js";
import { mutexesFit } from "../forward/pruning.js";
import { relaxedEdges } from "../forward/relaxed.js";
import { Graph, OUTSIDE, START } from "../graph/graph.js";
import { Mutexes } from "../pairs/mutexes.js";
import { Heap } from "../stores/heap.js";
import type { Memory } from "../stores/memory.js";
import { SLICE, type Task } from "../task.js";

/** About what a coin's lists take on the heap. */
const BYTES_PER_COIN = 300;

/** The whole graph of a level with coins, as far as the delete relaxation reaches. */
export class CoinGraph {
  /** Each coin's cell in the map. Elsewhere a coin is its index in this list. */
  readonly cells: readonly number[];
  /** For each coin, the places that take it. Empty if it cannot be reached. */
  readonly placesOf: number[][];
  /** The places where a plan ends if no coin is left. */
  readonly ends: number[] = [];
  private readonly coinsByPlace = new Map<number, number[]>();

  static *of(
    { map, actions, chance }: Puzzle,
    memory: Memory,
    useMutexes: boolean,
  ): Task<CoinGraph> {
    const graph = new Graph(map, actions, chance, memory);
    const relaxed = yield* relaxedEdges(graph);
    const live =
      useMutexes && mutexesFit(graph) ? (yield* Mutexes.of(graph, relaxed)).live : relaxed;
    const level = new CoinGraph(graph, live);
    yield* level.findCoinsAndEnds();
    return level;
  }

  private constructor(
    readonly graph: Graph,
    /** 1 for each edge that a plan might take. */
    readonly live: Int32Array,
  ) {
    const { coins } = settingOf(graph.map);
    graph.memory.charge(BYTES_PER_COIN * coins.size);
    this.cells = [...coins];
    this.placesOf = this.cells.map(() => []);
  }

  coinsAt(place: number): readonly number[] {
    return this.coinsByPlace.get(place) ?? [];
  }

  /** Dijkstra's algorithm: for each place, the least cost from or to any of some places. */
  *distances(
    way: "from" | "to",
    places: readonly number[],
    costOf: (edge: number) => number,
  ): Task<Float64Array> {
    const { graph, live } = this;
    const distances = graph.memory.floats(graph.factCount).fill(Infinity);
    const queue = new Heap(graph.memory);
    const relax = (edge: number, known: number, other: number): void => {
      const total = live[edge] === 1 ? known + costOf(edge) : Infinity;
      if (total < distances[other]) queue.push((distances[other] = total), other);
    };
    for (const place of places) queue.push((distances[place] = 0), place);
    for (let taken = 0; queue.size > 0; taken++) {
      if (taken % (2 * SLICE) === 0) yield SLICE / 2;
      const known = queue.leastKey();
      const place = queue.pop();
      if (known > distances[place]) continue;
      if (way === "to") {
        for (let edge = graph.firstInto(place); edge >= 0; edge = graph.nextInto(edge))
          relax(edge, known, graph.source(edge));
      } else if (place !== OUTSIDE) {
        for (let edge = graph.firstEdge(place); edge < graph.expand(place); edge++)
          relax(edge, known, graph.target(edge));
      }
    }
    queue.release();
    return distances;
  }

  /** The least of some distances over the places that take a coin. */
  from(coin: number, distances: Float64Array): number {
    return this.placesOf[coin].reduce(
      (least, place) => Math.min(least, distances[place]),
      Infinity,
    );
  }

  private *findCoinsAndEnds(): Task {
    const { graph } = this;
    const { goals, endsWithLastCoin } = settingOf(graph.map);
    const indices = new Map(this.cells.map((cell, coin) => [cell, coin]));
    if (this.isReached(OUTSIDE)) this.ends.push(OUTSIDE);
    for (let place = START; place < graph.factCount; place++) {
      if (place % (2 * SLICE) === 0) yield SLICE;
      if (graph.isCell(place) || !this.isReached(place)) continue;
      const feet = { x: graph.x(place), y: graph.y(place) };
      const touched = coinsTouched(graph.map, { feet, posture: graph.posture(place) });
      const taken = touched.flatMap((cell) => indices.get(cell) ?? []);
      for (const coin of taken) this.placesOf[coin].push(place);
      if (taken.length > 0) this.coinsByPlace.set(place, taken);
      const mayBeLast = endsWithLastCoin && (taken.length > 0 || place === START);
      if (mayBeLast || goals.has(graph.cellIndex(place))) this.ends.push(place);
    }
  }

  private isReached(place: number): boolean {
    const { graph, live } = this;
    for (let edge = graph.firstInto(place); edge >= 0; edge = graph.nextInto(edge)) {
      if (live[edge] === 1) return true;
    }
    return place === START;
  }
}
