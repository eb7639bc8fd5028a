import { plainCostsOf } from "../bounds/cost-function.js";
import type { Sets } from "../stores/sets.js";
import { SLICE, type Task } from "../task.js";
import type { CoinGraph } from "./coin-graph.js";

/** The table has a row for every subset of this many coins: 84 MB at the most. */
const TABLE_COINS = 20;
const NEVER = 2 ** 30;

/** A leg for the 32-bit table. A very long one counts as shorter than it is, which keeps the bound true. */
function tabled(effort: number): number {
  return effort === Infinity ? NEVER : Math.min(effort, NEVER / 32);
}

/**
 * A lower bound on the effort, other than for smashing, of taking some coins and then ending the
 * plan. It is the cheapest tour over shortest paths, by the Held-Karp dynamic programme.
 *
 * Admissible: a plan takes the coins in some order, and between two of them it costs at least the
 * shortest path in which every smashable cell is whatever helps. Coins beyond the size of the table
 * count one at a time: the plan must at least go to each of them and then end.
 */
export class TourBound {
  /** The coins that the bound knows. A set of coins holds indices into this list. */
  readonly coins: number[] = [];
  /** For each of those coins, the distance to it from each place, and from it to an end. */
  private readonly toCoin: Float64Array[] = [];
  private readonly thenEnd: number[] = [];
  /** At `subset * TABLE_COINS + coin`: the least cost from that coin through the subset to an end. */
  private table: Int32Array;

  static *of(level: CoinGraph): Task<TourBound> {
    const { graph } = level;
    const { smash } = plainCostsOf(graph.actions).effort;
    const travel = graph.actions.map(({ effort, smashes }) => effort - smash * smashes.length);
    const costOf = (edge: number): number => travel[graph.action(edge)];
    return new TourBound(level, costOf, yield* level.distances("to", level.ends, costOf));
  }

  private constructor(
    private readonly level: CoinGraph,
    /** An edge's effort, less the least effort of smashing for each cell that it smashes. */
    readonly travelCost: (edge: number) => number,
    private readonly toEnd: Float64Array,
  ) {
    this.table = level.graph.memory.ints(TABLE_COINS);
  }

  /** Subsets without the new coin keep their rows, so the table only doubles. */
  *add(coin: number): Task {
    const { level, coins, toCoin, thenEnd } = this;
    toCoin.push(yield* level.distances("to", level.placesOf[coin], this.travelCost));
    thenEnd.push(level.from(coin, this.toEnd));
    const count = coins.push(coin);
    if (count > TABLE_COINS) return;
    const table = (this.table = level.graph.memory.grow(this.table));
    const legs = new Int32Array(TABLE_COINS * count);
    coins.forEach((from, row) =>
      toCoin.forEach(
        (to, column) => (legs[row * TABLE_COINS + column] = tabled(level.from(from, to))),
      ),
    );
    const rowsPerSlice = 2 ** 9;
    for (let subset = 1 << (count - 1); subset < 1 << count; subset++) {
      for (let firsts = subset; firsts !== 0; firsts &= firsts - 1) {
        const first = lowestBit(firsts);
        const rest = subset & ~(1 << first);
        let least = rest === 0 ? tabled(thenEnd[first]) : NEVER;
        for (let nexts = rest; nexts !== 0; nexts &= nexts - 1) {
          const next = lowestBit(nexts);
          const cost = legs[first * TABLE_COINS + next] + table[rest * TABLE_COINS + next];
          if (cost < least) least = cost;
        }
        table[subset * TABLE_COINS + first] = least;
      }
      if (subset % rowsPerSlice === 0) yield SLICE / 2;
    }
  }

  estimate(place: number, sets: Sets, left: number): number {
    const { table, toCoin } = this;
    const { members } = sets;
    const start = sets.first(left);
    let end = sets.first(left + 1);
    let bound = this.toEnd[place];
    for (; end > start && members[end - 1] >= TABLE_COINS; end--) {
      bound = Math.max(bound, toCoin[members[end - 1]][place] + this.thenEnd[members[end - 1]]);
    }
    if (start === end) return bound;
    let subset = 0;
    for (let at = start; at < end; at++) subset |= 1 << members[at];
    let least = Infinity;
    for (let at = start; at < end; at++) {
      const tour = table[subset * TABLE_COINS + members[at]];
      if (tour < NEVER) least = Math.min(least, toCoin[members[at]][place] + tour);
    }
    return Math.max(bound, least);
  }
}

function lowestBit(bits: number): number {
  return 31 - Math.clz32(bits & -bits);
}
