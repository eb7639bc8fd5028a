import { DEADLY } from "../../rules/cell-kinds.js";
import { cellAt, edgeAt, isInside, settingOf } from "../../rules/map.js";
import type { Puzzle } from "../../rules/puzzle.js";
import { coinsTouched, shifted } from "../../rules/state.js";
import { relaxedEdges } from "../forward/relaxed.js";
import { Graph, OUTSIDE, START } from "../graph/graph.js";
import { LevelEnd } from "../graph/objective.js";
import type { Memory } from "../stores/memory.js";
import { SLICE, type Task } from "../task.js";

/** A level's graph, in which an action that kills is an edge to OUTSIDE too. Sets of coins are bit masks. */
export class Hazards {
  /** Each coin's cell, by its bit. */
  readonly coins: readonly number[];
  readonly allCoins: bigint;
  readonly maskBytes: number;
  private readonly bits: ReadonlyMap<number, number>;

  static *of({ map, actions }: Puzzle, memory: Memory, mayDie: boolean): Task<Hazards> {
    const graph = new Graph(map, actions, 0, memory, new LevelEnd(map, mayDie));
    return new Hazards(graph, yield* relaxedEdges(graph), mayDie);
  }

  private constructor(
    readonly graph: Graph,
    /** 1 for each edge that a plan might take. */
    readonly live: Int32Array,
    /** Whether death is a way out. If not, the graph has no edge that kills. */
    readonly mayDie: boolean,
  ) {
    this.coins = [...settingOf(graph.map).coins];
    this.bits = new Map(this.coins.map((cell, bit) => [cell, bit]));
    this.allCoins = (1n << BigInt(this.coins.length)) - 1n;
    this.maskBytes = this.coins.length / 8;
  }

  coinsAt(place: number): bigint {
    if (this.coins.length === 0) return 0n;
    const { graph } = this;
    const feet = { x: graph.x(place), y: graph.y(place) };
    return this.maskOf(coinsTouched(graph.map, { feet, posture: graph.posture(place) }));
  }

  maskOf(cells: Iterable<number>): bigint {
    let mask = 0n;
    for (const cell of cells) mask |= 1n << BigInt(this.bits.get(cell) ?? 0);
    return mask;
  }

  /** Whether a place ends the plan once no coin is left. */
  isEnd(place: number): boolean {
    const { goals, endsWithLastCoin } = settingOf(this.graph.map);
    return endsWithLastCoin || goals.has(this.graph.cellIndex(place));
  }

  /** Whether an edge needs a deadly cell to be empty. */
  private isDeadly(edge: number): boolean {
    const { graph } = this;
    const feet = { x: graph.x(graph.source(edge)), y: graph.y(graph.source(edge)) };
    const { conditions } = graph.actions[graph.action(edge)];
    return conditions.some((offset) => cellAt(graph.map, shifted(feet, offset)) === DEADLY);
  }

  /** Whether an edge kills even while a coin is left. A deadly one that goes on to an exit does not. */
  kills(edge: number): boolean {
    const { graph } = this;
    const feet = { x: graph.x(graph.source(edge)), y: graph.y(graph.source(edge)) };
    const landing = shifted(feet, graph.actions[graph.action(edge)].move);
    return (
      this.isDeadly(edge) && (isInside(graph.map, landing) || edgeAt(graph.map, landing) !== "exit")
    );
  }

  /** The edges that might end a plan or kill. */
  *lastEdges(): Generator<number> {
    const { graph, live } = this;
    for (let edge = graph.firstInto(OUTSIDE); edge >= 0; edge = graph.nextInto(edge)) {
      if (live[edge] === 1) yield edge;
    }
  }

  /**
   * For each place, coins that every way there takes. This is the data-flow equation for dominators:
   * a place's set is its own coins and the intersection of its predecessors' sets.
   */
  *unavoidableCoins(): Task<(bigint | undefined)[]> {
    const { graph, live } = this;
    if (this.coins.length === 0) return [];
    graph.memory.charge(graph.factCount * (32 + this.maskBytes));
    const sets = new Array<bigint | undefined>(graph.factCount).fill(undefined);
    sets[START] = this.coinsAt(START);
    const changed = new Set([START]);
    let steps = 0;
    for (const place of changed) {
      if (++steps % (SLICE / 4) === 0) yield SLICE;
      changed.delete(place);
      for (let edge = graph.firstEdge(place); edge < graph.expand(place); edge++) {
        const target = graph.target(edge);
        if (live[edge] === 0 || target === OUTSIDE || sets[target] === 0n) continue;
        const arriving = (sets[place] ?? 0n) | this.coinsAt(target);
        const shared = arriving & (sets[target] ?? arriving);
        if (shared !== sets[target]) changed.add(target);
        sets[target] = shared;
      }
    }
    return sets;
  }
}
