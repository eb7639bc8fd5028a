import { plainCostsOf } from "../../heuristics/cost-function.js";
import { componentsOf } from "../../engines/tarjan.js";
import { distances, placesOfGoals } from "../../heuristics/reach.js";
import type { Memory } from "../../stores/memory.js";
import { needsTrue } from "../../task/literal.js";
import { END, START, type Task } from "../../task/task.js";
import { SLICE, type Work } from "../../work.js";
import { Frontier } from "../frontier.js";

/** The estimate for a leg that is impossible. It is finite, so that orders can still be compared. */
const FAR = 1e9;
/** Opening a cell often takes more smashes than its own, so an estimate counts this many. */
const SMASHES_PER_CELL = 1.5;
/** Each coin has this many neighbours. */
const NEIGHBOURS = 6;
/** With only this many coins, each search goes on beyond its neighbours, until it has settled so many places. */
const FEW = { coins: 48, places: 800 };
/** A search settles this many places at a time. */
const BATCH = 16;
const BYTES_PER_LEG = 64;

/**
 * Estimates of the effort from one coin to another. A coin is its index among the task's goals, and
 * stop `count` is both the start and the end. Only the legs to near coins are searched, so the work
 * is in proportion to the level's size. The others are guessed.
 */
export class Legs {
  readonly count: number;
  /** For each stop, the nearest coins that can follow it, in order. */
  readonly neighbours: number[][] = [];
  /** For each coin, a number that no leg lowers: the topological order of its strongly connected component. */
  readonly ranks: number[] = [];
  /** For each coin, the cost from it to the one that lies farthest along the level. */
  readonly remainders: number[] = [];
  /** For each coin, the one place that stands for all those at which it can be taken. */
  private readonly places: number[] = [];
  private readonly known: Map<number, number>[] = [];
  /** For each coin, the cost at which its search ended, and the distance in cells that it had come. */
  private readonly horizons: { cost: number; cells: number }[] = [];

  static *of(task: Task, memory: Memory): Work<Legs> {
    const legs = new Legs(task, memory);
    yield* memory.lend((scratch) => legs.search(scratch));
    return legs;
  }

  private constructor(
    private readonly task: Task,
    private readonly memory: Memory,
  ) {
    this.count = task.goals.length;
  }

  cost(from: number, to: number): number {
    const known = this.known[from].get(to);
    if (known !== undefined) return known;
    if (this.ranks[to] < this.ranks[from]) return FAR;
    const { cost, cells } = this.horizons[from];
    const distance = this.task.distance(this.places[from], this.places[to]);
    return Math.min(FAR, cost * Math.max(1, distance / cells));
  }

  set(from: number, to: number, cost: number): void {
    if (!this.known[from].has(to)) this.memory.charge(BYTES_PER_LEG);
    this.known[from].set(to, Math.min(FAR, cost));
  }

  private *search(memory: Memory): Work {
    const { task, count, places } = this;
    const { smash } = plainCostsOf(task.actions).effort;
    const costs = memory.floats(task.edgeCount);
    for (let edge = 0; edge < task.edgeCount; edge++) {
      if (edge % (32 * SLICE) === 0) yield SLICE / 2;
      costs[edge] = task.effort(edge);
      for (let at = task.firstLiteral(edge); at < task.firstLiteral(edge + 1); at++)
        if (needsTrue(task.literals[at])) costs[edge] += SMASHES_PER_CELL * smash;
    }
    const there = yield* distances(task, memory, "from", [START], (edge) => costs[edge]);
    const back = yield* distances(task, memory, "to", [END], (edge) => costs[edge]);
    const components = yield* componentsOf(task, memory, (edge) => !task.isPruned(edge));
    const coinsAt = new Map<number, number[]>();
    for (const [coin, all] of [...placesOfGoals(task).values()].entries()) {
      const through = (place: number): number => there[place] + back[place];
      const place = all.reduce((best, it) => (through(it) < through(best) ? it : best));
      places.push(place);
      this.ranks.push(components[place]);
      coinsAt.set(place, [...(coinsAt.get(place) ?? []), coin]);
    }
    const along = (place: number): number => there[place] - back[place];
    const last = places.reduce((best, it) => (along(it) > along(best) ? it : best));
    const toLast = yield* distances(task, memory, "to", [last], (edge) => costs[edge]);
    for (const place of places) this.remainders.push(Math.min(FAR, toLast[place]));
    const more = count <= FEW.coins ? FEW.places : 0;
    const frontier = new Frontier(task.factCount, memory);
    for (const [from, start] of [...places, START].entries()) {
      this.known.push(new Map());
      this.neighbours.push([]);
      frontier.restart([start]);
      let place = start;
      for (
        let work = 0;
        place >= 0 && (this.neighbours[from].length < NEIGHBOURS || work < more);
        work += BATCH
      ) {
        place = this.settleSome(from, frontier, costs, coinsAt);
        yield BATCH / 2;
      }
      this.set(from, count, back[start]);
      const cost = place < 0 ? FAR : frontier.costs[place] + 1;
      this.horizons.push({ cost, cells: place < 0 ? 1 : task.distance(start, place) + 1 });
    }
    for (const [coin, place] of places.entries()) this.set(count, coin, there[place]);
  }

  /** Goes on with the search from a stop. Returns the last place that it has settled, or -1 if none is left. */
  private settleSome(
    from: number,
    frontier: Frontier,
    costs: Float64Array,
    coinsAt: ReadonlyMap<number, readonly number[]>,
  ): number {
    const { task } = this;
    let place = -1;
    for (let left = BATCH; left > 0 && (place = frontier.next()) >= 0; left--) {
      const cost = frontier.costs[place];
      if (coinsAt.has(place)) this.meet(from, coinsAt.get(place) ?? [], cost);
      for (let end = task.expand(place), edge = task.firstEdge(place); edge < end; edge++)
        if (!task.isPruned(edge)) frontier.reach(task.target(edge), cost + costs[edge], edge);
    }
    return place;
  }

  private meet(from: number, coins: readonly number[], cost: number): void {
    for (const coin of coins) {
      if (coin === from) continue;
      this.set(from, coin, cost);
      if (this.neighbours[from].length < NEIGHBOURS) this.neighbours[from].push(coin);
    }
  }
}
