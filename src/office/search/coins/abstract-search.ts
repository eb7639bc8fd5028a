import { plainCostsOf } from "../bounds/cost-function.js";
import { OUTSIDE, START } from "../graph/graph.js";
import { cellOf, needsOpen, smashes } from "../graph/literal.js";
import { CERTAIN, Chances } from "../pareto/chances.js";
import { allows, type Limit } from "../plans.js";
import { BucketQueue } from "../stores/bucket-queue.js";
import { EMPTY_SET, Sets } from "../stores/sets.js";
import { type CellAbstraction, MODELLED_BITS } from "./cell-abstraction.js";
import type { CoinGraph } from "./coin-graph.js";
import { ENTRY, LabelTable } from "./label-table.js";
import { type TourBound } from "./tour-bound.js";

const PLACE = 0;
/** Three sets: the coins left, the cells remembered as smashed, and the regions broken into. */
const LEFT = 1;
const SMASHED = 2;
const BROKEN = 3;
const CHANCE = 4;
const PARENT = 5;
const EDGE = 6;
/** A Bloom filter of the regions broken into: see `CellAbstraction.bitOf`. */
const MASK = 7;
const STRIDE = 8;

const HAS_COIN = 1;
const IS_END = 2;

/** In place of the effort of a label that need not be expanded. */
const DOMINATED = -1;
/** The table holds 32-bit efforts, but only to choose which labels are compared in full. */
const MOST_TABLED = 2 ** 30;
const LABELS_PER_SLICE = 200;

/**
 * A* from the start, over the states of an abstraction: a place, the coins of the bound that are
 * left, and what the `CellAbstraction` remembers. A label also holds its effort and its exact
 * chance.
 */
export class AbstractSearch {
  count = 1;
  private records: Int32Array;
  private costs: Float64Array;
  /** The labels that are not dominated, by place, coins and cells. */
  private readonly table: LabelTable;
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
    this.costs = memory.floats(64);
    this.table = new LabelTable(memory);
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
      if (this.costs[label] === DOMINATED) continue;
      const place = this.records[at + PLACE];
      if ((this.flags[place] & IS_END) !== 0 && this.records[at + LEFT] === EMPTY_SET) {
        if (allows(this.limit, this.chances.exact(this.records[at + CHANCE])))
          return this.edgesTo(label);
      } else if (place !== OUTSIDE) this.expand(label, place);
    }
    return undefined;
  }

  release(): void {
    for (const part of [this.sets, this.queue, this.chances, this.table]) part.release();
    this.level.graph.memory.release(this.records, this.costs, this.flags);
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
    let cost = this.costs[label] + this.bound.travelCost(edge);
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
    coinsBefore: number,
    smashed: number,
    broken: number,
    cost: number,
    chance: number,
    parent: number,
    edge: number,
  ): void {
    let left = coinsBefore;
    const coins = (this.flags[place] & HAS_COIN) !== 0 && this.coinsAt.get(place);
    if (coins) for (const coin of coins) left = this.sets.without(left, coin);
    const { memory } = this.level.graph;
    if (this.count === this.costs.length) {
      this.records = memory.grow(this.records);
      this.costs = memory.grow(this.costs);
    }
    const { records, table } = this;
    const before = records[parent * STRIDE + PARENT] * STRIDE;
    const isStepBack =
      before !== 0 &&
      records[before + PLACE] === place &&
      records[before + LEFT] === left &&
      records[before + SMASHED] === smashed &&
      records[before + BROKEN] === broken;
    if (isStepBack) return;
    const label = this.count;
    const at = label * STRIDE;
    const isAsBroken = broken === records[parent * STRIDE + BROKEN];
    const mask = isAsBroken ? records[parent * STRIDE + MASK] : this.maskOf(broken);
    records[at + PLACE] = place;
    records[at + LEFT] = left;
    records[at + SMASHED] = smashed;
    records[at + BROKEN] = broken;
    this.costs[label] = cost;
    records[at + CHANCE] = chance;
    records[at + PARENT] = parent;
    records[at + EDGE] = edge;
    records[at + MASK] = mask;
    const rough = Math.min(cost, MOST_TABLED);
    const slot = table.find(place, left, smashed);
    const { entries } = table;
    for (
      let entry = table.end(slot) - ENTRY, first = table.first(slot);
      entry >= first;
      entry -= ENTRY
    ) {
      const lead = rough - entries[entry];
      const other = entries[entry + 2] * STRIDE;
      if (this.mayAfford(mask & ~entries[entry + 1], lead) && this.dominates(other, at)) return;
      if (this.mayAfford(entries[entry + 1] & ~mask, -lead) && this.dominates(at, other)) {
        this.costs[other / STRIDE] = DOMINATED;
        table.remove(slot, entry);
      }
    }
    const total = cost + this.bound.estimate(place, this.sets, left);
    if (total >= this.ceiling) return;
    table.add(slot, rough, mask, this.count++);
    this.queue.push(total, label);
  }

  /** A quick test of whether some effort could make up for the regions in a mask. */
  private mayAfford(lacking: number, effort: number): boolean {
    if (effort < 0 || (lacking & MODELLED_BITS) !== 0) return false;
    let left = effort;
    for (let bits = lacking; bits !== 0 && left >= 0; bits &= bits - 1) left -= this.smashCost;
    return left >= 0;
  }

  private maskOf(set: number): number {
    const { sets } = this;
    let mask = 0;
    for (let at = sets.first(set); at < sets.first(set + 1); at++)
      mask |= this.cells.bitOf(sets.members[at]);
    return mask;
  }

  /**
   * Whether the label at `a` can do all that the one at `b` can, for no more. They have the same
   * place, coins and cells. For each priced region that only `b` has broken into, `a` must have
   * saved its price.
   */
  private dominates(a: number, b: number): boolean {
    const { records, sets } = this;
    let spare = this.costs[b / STRIDE] - this.costs[a / STRIDE];
    if (spare < 0) return false;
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
}
