import { plainCostsOf } from "./cost-function.js";
import type { Sets } from "../states/sets.js";
import { SLICE, type Work } from "../work.js";
import type { Memory } from "../stores/memory.js";
import { END, type Task } from "../task/task.js";
import { distances, leastAt, placesOfGoals } from "./reach.js";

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
  /** The goals that the bound knows, and for each fact that is one, its index among them. */
  readonly goals: number[] = [];
  private readonly indices: Int32Array;
  readonly placesOf: ReadonlyMap<number, readonly number[]>;
  /** For each of those goals, the distance to it from each place, and from it to the end. */
  private readonly toGoal: Float64Array[] = [];
  private readonly thenEnd: number[] = [];
  /** At `subset * TABLE_COINS + goal`: the least cost from that goal through the subset to the end. */
  private table: Int32Array;

  static *of(task: Task, memory: Memory, stops = task.goals): Work<TourBound> {
    const { smash } = plainCostsOf(task.actions).effort;
    const travel = task.actions.map(({ effort, smashes }) => effort - smash * smashes.length);
    const costOf = (edge: number): number => travel[task.action(edge)];
    return new TourBound(
      task,
      memory,
      costOf,
      yield* distances(task, memory, "to", [END], costOf),
      stops,
    );
  }

  private constructor(
    private readonly task: Task,
    private readonly memory: Memory,
    /** An edge's effort, less the least effort of smashing for each cell that it smashes. */
    readonly travelCost: (edge: number) => number,
    private readonly toEnd: Float64Array,
    stops: readonly number[],
  ) {
    this.table = memory.ints(TABLE_COINS);
    this.indices = memory.ints(task.factCount);
    this.placesOf = placesOfGoals(task, stops);
  }

  /** Subsets without the new goal keep their rows, so the table only doubles. */
  *add(goal: number): Work {
    const { task, memory, goals, toGoal, thenEnd } = this;
    const placesOf = (it: number): readonly number[] => this.placesOf.get(it) ?? [];
    toGoal.push(yield* distances(task, memory, "to", placesOf(goal), this.travelCost));
    thenEnd.push(leastAt(placesOf(goal), this.toEnd));
    this.indices[goal] = goals.length;
    const count = goals.push(goal);
    if (count > TABLE_COINS) return;
    const table = (this.table = memory.grow(this.table));
    const legs = new Int32Array(TABLE_COINS * count);
    for (const [row, from] of goals.entries()) {
      for (const [column, to] of toGoal.entries())
        legs[row * TABLE_COINS + column] = tabled(leastAt(placesOf(from), to));
    }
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

  /** `left` is a set of the goals that the bound knows. */
  estimate(place: number, sets: Sets, left: number): number {
    const { table, toGoal } = this;
    let bound = this.toEnd[place];
    let subset = 0;
    for (let at = sets.first(left), end = sets.first(left + 1); at < end; at++) {
      const goal = this.indices[sets.members[at]];
      if (goal < TABLE_COINS) subset |= 1 << goal;
      else bound = Math.max(bound, toGoal[goal][place] + this.thenEnd[goal]);
    }
    let least = subset === 0 ? 0 : Infinity;
    for (let firsts = subset; firsts !== 0; firsts &= firsts - 1) {
      const first = lowestBit(firsts);
      const tour = table[subset * TABLE_COINS + first];
      if (tour < NEVER) least = Math.min(least, toGoal[first][place] + tour);
    }
    return Math.max(bound, least);
  }
}

function lowestBit(bits: number): number {
  return 31 - Math.clz32(bits & -bits);
}
