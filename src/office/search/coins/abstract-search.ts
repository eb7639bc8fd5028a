import { plainCostsOf } from "../bounds/cost-function.js";
import { OUTSIDE, START } from "../graph/graph.js";
import { cellOf, needsOpen, smashes } from "../graph/literal.js";
import { CERTAIN, Chances } from "../pareto/chances.js";
import { allows, type Limit } from "../plans.js";
import { BucketQueue } from "../stores/bucket-queue.js";
import { EMPTY_SET, mix, Sets } from "../stores/sets.js";
import type { CellAbstraction } from "./cell-abstraction.js";
import type { CoinGraph } from "./coin-graph.js";
import { checkFits, type TourBound } from "./tour-bound.js";

const PLACE = 0;
/** Three sets: the coins left, the cells remembered as smashed, and the regions broken into. */
const LEFT = 1;
const SMASHED = 2;
const BROKEN = 3;
const COST = 4;
const CHANCE = 5;
const PARENT = 6;
const EDGE = 7;
/** The next label with the same place, coins and cells; or DOMINATED. */
const NEXT = 8;
/** A Bloom filter of the regions broken into. */
const MASK = 9;
const STRIDE = 10;

const HAS_COIN = 1;
const IS_END = 2;

const DOMINATED = -1;
const LABELS_PER_SLICE = 200;

/**
 * A* from the start, over the states of an abstraction: a place, the coins of the bound that are
 * left, and what the `CellAbstraction` remembers. A label also holds its effort and its exact
 * chance.
 */
export class AbstractSearch {
  count = 1;
  private records: Int32Array;
  /** Open addressing. Each slot holds the first label of a list, or 0. */
  private table: Int32Array;
  private lists = 0;
  private readonly sets: Sets;
  private readonly queue: BucketQueue;
  private readonly chances: Chances;
  private readonly smashCost: number;
  /** For each place, the coins of the bound that it takes. */
  private readonly coinsAt = new Map<number, number[]>();
  /** For each place, whether it takes such a coin, and whether it can end the plan. */
  private readonly flags: Int32Array;
  lowerBound = 0;
  private ceiling = Infinity;

  constructor(
    private readonly level: CoinGraph,
    private readonly cells: CellAbstraction,
    private readonly bound: TourBound,
    private readonly limit: Limit,
  ) {
    const { memory, actions, factCount } = level.graph;
    this.records = memory.ints(64 * STRIDE);
    this.table = memory.ints(64);
    this.sets = new Sets(memory);
    this.queue = new BucketQueue(memory);
    this.chances = new Chances(actions, memory);
    this.smashCost = plainCostsOf(actions).effort.smash;
    this.flags = memory.ints(factCount);
    bound.coins.forEach((coin, index) => {
      for (const place of level.placesOf[coin]) {
        this.coinsAt.set(place, [...(this.coinsAt.get(place) ?? []), index]);
        this.flags[place] = HAS_COIN;
      }
    });
    for (const place of level.ends) this.flags[place] |= IS_END;
    this.add(START, this.sets.of(bound.coins.keys()), EMPTY_SET, EMPTY_SET, 0, CERTAIN, 0, -1);
  }

  /** Expands labels whose bound is below `ceiling`. Returns the edges of a cheapest plan, once it has one. */
  runSlice(ceiling: number): number[] | undefined {
    const { queue } = this;
    this.ceiling = ceiling;
    for (let taken = 0; taken < LABELS_PER_SLICE; taken++) {
      this.lowerBound = Math.max(this.lowerBound, queue.leastKey());
      if (this.lowerBound >= this.ceiling) break;
      const label = queue.pop();
      const at = label * STRIDE;
      if (this.records[at + NEXT] === DOMINATED) continue;
      const place = this.records[at + PLACE];
      if ((this.flags[place] & IS_END) !== 0 && this.records[at + LEFT] === EMPTY_SET) {
        if (allows(this.limit, this.chances.exact(this.records[at + CHANCE])))
          return this.edgesTo(label);
      } else if (place !== OUTSIDE) this.expand(label, place);
    }
    return undefined;
  }

  release(): void {
    for (const part of [this.sets, this.queue, this.chances]) part.release();
    this.level.graph.memory.release(this.records, this.table, this.flags);
  }

  private edgesTo(label: number): number[] {
    const edges: number[] = [];
    for (
      let at = label * STRIDE;
      this.records[at + PARENT] !== 0;
      at = this.records[at + PARENT] * STRIDE
    ) {
      edges.push(this.records[at + EDGE]);
    }
    return edges.reverse();
  }

  private expand(label: number, place: number): void {
    const { graph, live } = this.level;
    for (let edge = graph.firstEdge(place), end = graph.expand(place); edge < end; edge++) {
      if (live[edge] === 1) this.follow(label, place, edge);
    }
  }

  /**
   * Takes an edge from a label, if the abstraction allows it. A smash on the spot of a priced cell
   * does nothing, and is skipped.
   */
  private follow(label: number, place: number, edge: number): void {
    const { sets, records, smashCost } = this;
    const { graph } = this.level;
    const { regions, radii } = this.cells;
    const at = label * STRIDE;
    const target = graph.target(edge);
    let smashed = records[at + SMASHED];
    let broken = records[at + BROKEN];
    let cost = records[at + COST] + this.bound.travelCost(edge);
    let isUseful = target !== place;
    for (
      let index = graph.firstLiteral(edge), end = graph.firstLiteral(edge + 1);
      index < end;
      index++
    ) {
      const literal = graph.literals[index];
      const cell = cellOf(literal);
      if (radii[cell] === 0) {
        if (!needsOpen(literal) && !(smashes(literal) && isUseful)) continue;
        if (sets.has(broken, regions[cell])) continue;
        broken = sets.with(broken, regions[cell]);
        cost += smashCost;
      } else if (needsOpen(literal)) {
        if (!sets.has(smashed, cell) && !sets.has(broken, regions[cell])) return;
      } else if (sets.has(smashed, cell)) {
        return;
      } else if (smashes(literal)) {
        smashed = sets.with(smashed, cell);
        cost += smashCost;
        isUseful = true;
      }
    }
    if (!isUseful) return;
    for (let index = sets.first(smashed), end = sets.first(smashed + 1); index < end; index++) {
      const cell = sets.members[index];
      if (target === OUTSIDE || graph.distance(cell, target) <= radii[cell]) continue;
      smashed = sets.without(smashed, cell);
      broken = sets.with(broken, regions[cell]);
    }
    let chance = records[at + CHANCE];
    if (this.limit.risk < Infinity) {
      chance = this.chances.times(chance, graph.action(edge));
      if (this.chances.risk(chance) > this.limit.risk) return;
    }
    this.add(target, records[at + LEFT], smashed, broken, cost, chance, label, edge);
  }

  /** Adds a label unless it is dominated, and takes those that it dominates off their list. */
  private add(
    place: number,
    before: number,
    smashed: number,
    broken: number,
    cost: number,
    chance: number,
    parent: number,
    edge: number,
  ): void {
    let left = before;
    const coins = (this.flags[place] & HAS_COIN) !== 0 && this.coinsAt.get(place);
    if (coins) for (const coin of coins) left = this.sets.without(left, coin);
    this.reserve();
    const { records, table } = this;
    const label = this.count;
    const at = label * STRIDE;
    records[at + PLACE] = place;
    records[at + LEFT] = left;
    records[at + SMASHED] = smashed;
    records[at + BROKEN] = broken;
    records[at + COST] = checkFits(cost);
    records[at + CHANCE] = chance;
    records[at + PARENT] = parent;
    records[at + EDGE] = edge;
    records[at + MASK] =
      broken === records[parent * STRIDE + BROKEN]
        ? records[parent * STRIDE + MASK]
        : this.maskOf(broken);
    const slot = this.slotOf(at);
    for (let other = table[slot]; other !== 0; other = records[other * STRIDE + NEXT]) {
      if (this.dominates(other * STRIDE, at)) return;
    }
    const total = cost + this.bound.estimate(place, this.sets, left);
    if (total >= this.ceiling) return;
    if (table[slot] === 0) this.lists++;
    let last = at;
    for (let other = table[slot], next: number; other !== 0; other = next) {
      next = records[other * STRIDE + NEXT];
      if (this.dominates(at, other * STRIDE)) records[other * STRIDE + NEXT] = DOMINATED;
      else last = (records[last + NEXT] = other) * STRIDE;
    }
    records[last + NEXT] = 0;
    table[slot] = this.count++;
    this.queue.push(total, label);
  }

  private maskOf(set: number): number {
    const { sets } = this;
    let mask = 0;
    for (let at = sets.first(set); at < sets.first(set + 1); at++) mask |= 1 << sets.members[at];
    return mask;
  }

  /**
   * Whether the label at `a` can do all that the one at `b` can, for no more. They have the same
   * place, coins and cells. For each priced region that only `b` has broken into, `a` must have
   * saved its price.
   */
  private dominates(a: number, b: number): boolean {
    const { records, sets } = this;
    let spare = records[b + COST] - records[a + COST];
    if (spare < 0) return false;
    let lacking = records[b + MASK] & ~records[a + MASK];
    for (let left = spare; lacking !== 0; lacking &= lacking - 1)
      if ((left -= this.smashCost) < 0) return false;
    const own = records[a + BROKEN];
    const other = records[b + BROKEN];
    if (own !== other) {
      const { members } = sets;
      let at = sets.first(own);
      const end = sets.first(own + 1);
      for (let index = sets.first(other), last = sets.first(other + 1); index < last; index++) {
        const region = members[index];
        while (at < end && members[at] < region) at++;
        if (at < end && members[at] === region) continue;
        if (this.cells.isRegionModelled(region) || (spare -= this.smashCost) < 0) return false;
      }
    }
    return this.chances.isAtLeast(records[a + CHANCE], records[b + CHANCE]);
  }

  /** The slot of the list for a record's place, coins and cells, or the empty one where it belongs. */
  private slotOf(at: number): number {
    const { records, table } = this;
    const place = records[at + PLACE];
    const left = records[at + LEFT];
    const smashed = records[at + SMASHED];
    let slot = (mix(left + 7919 * smashed) + place) & (table.length - 1);
    for (; table[slot] !== 0; slot = (slot + 1) & (table.length - 1)) {
      const other = table[slot] * STRIDE;
      if (
        records[other + PLACE] === place &&
        records[other + LEFT] === left &&
        records[other + SMASHED] === smashed
      )
        break;
    }
    return slot;
  }

  private reserve(): void {
    const { memory } = this.level.graph;
    if ((this.count + 1) * STRIDE > this.records.length) this.records = memory.grow(this.records);
    if (2 * this.lists < this.table.length) return;
    const old = this.table;
    this.table = memory.ints(2 * old.length);
    for (const label of old) if (label !== 0) this.table[this.slotOf(label * STRIDE)] = label;
    memory.release(old);
  }
}
