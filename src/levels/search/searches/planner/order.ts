/** A good order in which to take the coins: the asymmetric travelling salesman's path, by local search. */
import { below, randomStream } from "../../../../base/random.js";
import { SLICE, type Work } from "../../work.js";
import type { Legs } from "./legs.js";

/** A kick changes the order only within this many stops. */
const KICK_SPAN = 40;
const LEAST_GAIN = 1e-4;

/** Completes an order by cheapest insertion: each missing coin goes where it adds the least. */
export function* withMissing(order: readonly number[], legs: Legs): Work<number[]> {
  const stops = [legs.count, ...order, legs.count];
  for (let coin = 0; coin < legs.count; coin++) {
    yield stops.length / 16 + 1;
    if (stops.includes(coin)) continue;
    const added = (gap: number): number =>
      legs.cost(stops[gap - 1], coin) +
      legs.cost(coin, stops[gap]) -
      legs.cost(stops[gap - 1], stops[gap]);
    stops.splice(leastBy([...stops.keys()].slice(1), added), 0, coin);
  }
  return stops.slice(1, -1);
}

/** The better of two orders. Nearest neighbours suit a room, but in a long level they leave stragglers. */
export function* firstOrder(legs: Legs): Work<number[]> {
  const { ranks, remainders, count } = legs;
  const inLine = [...ranks.keys()].sort(
    (a, b) => ranks[a] - ranks[b] || remainders[b] - remainders[a],
  );
  const orders: number[][] = [];
  for (const order of [yield* nearestNeighbours(legs), inLine])
    orders.push(yield* new Tour(order, legs, legs.cost.bind(legs)).improve());
  const lengthOf = (order: readonly number[]): number =>
    [...order, count].reduce((sum, to, at) => sum + legs.cost(order[at - 1] ?? count, to), 0);
  return orders[Number(lengthOf(orders[1]) < lengthOf(orders[0]))];
}

/**
 * Each coin is followed by the nearest of those of the lowest rank that are left. Of several, it is the
 * one with the fewest others as near to it (Warnsdorff's rule), and then the farthest from the start.
 * That leaves fewer behind.
 */
function* nearestNeighbours(legs: Legs): Work<number[]> {
  const { ranks, neighbours } = legs;
  const left = new Set([...ranks.keys()].sort((a, b) => ranks[a] - ranks[b]));
  const order: number[] = [];
  const leftWithin = (from: number, cost: number): number[] =>
    neighbours[from].filter((coin) => left.has(coin) && legs.cost(from, coin) <= cost);
  for (const first of [...left]) {
    while (left.has(first)) {
      const last = order.at(-1) ?? legs.count;
      const isDue = (coin: number): boolean => ranks[coin] === ranks[first];
      const near = leftWithin(last, Infinity).filter(isDue);
      const due = near.length > 0 ? near : [...left].filter(isDue);
      const cost = legs.cost(last, leastBy(due, legs.cost.bind(legs, last)));
      const nearest = due.filter((coin) => legs.cost(last, coin) === cost);
      const next = leastBy(
        nearest,
        (coin) => leftWithin(coin, cost).length + 1 / (2 + legs.cost(legs.count, coin)),
      );
      left.delete(next);
      order.push(next);
      yield 2 + due.length / 8;
    }
  }
  return order;
}

function leastBy(items: readonly number[], valueOf: (item: number) => number): number {
  return items.reduce((best, item) => (valueOf(item) < valueOf(best) ? item : best));
}

/** Pairs of coins, of which the first must be taken before the second. */
export type Precedences = readonly (readonly [number, number])[];

/**
 * An order under iterated local search. Its moves reverse a run of stops (2-opt) or exchange two
 * adjacent runs (Or-3opt). Only moves that join neighbours are tried, from stops whose legs have changed.
 */
export class Tour {
  private readonly stops: Int32Array;
  /** For each coin its index in `stops`, and then the end's. */
  private readonly indices: Int32Array;
  private readonly waiting = new Set<number>();
  /** Each of these undoes a move that has been made since the last kick. */
  private undo: (() => void)[] = [];
  private precedences: Precedences = [];
  private gain = 0;
  private work = 0;

  constructor(
    order: readonly number[],
    private readonly legs: Legs,
    private readonly estimate: (from: number, to: number) => number,
  ) {
    this.stops = Int32Array.from([legs.count, ...order, legs.count]);
    this.indices = new Int32Array(legs.count + 1);
    this.renumber(0, this.stops.length);
    for (const stop of this.stops) this.waiting.add(stop);
  }

  /** It descends, and after each random kick keeps what is no worse. Precedences that hold now will hold then. */
  *improve(kicks = 0, precedences: Precedences = [], random = randomStream(1)): Work<number[]> {
    const { count } = this.legs;
    this.precedences = precedences.filter((pair) => this.obeys(pair));
    yield* this.descend();
    for (let kick = 0; kick < kicks; kick++) {
      [this.undo, this.gain] = [[], 0];
      const first = 1 + below(random, count);
      const cut = (): number => first + below(random, Math.min(KICK_SPAN, count + 2 - first));
      this.exchange(first, cut(), cut(), -Infinity);
      yield* this.descend();
      if (this.gain < -LEAST_GAIN) for (const undo of this.undo.reverse()) undo();
    }
    yield this.work;
    return [...this.stops.subarray(1, -1)];
  }

  private *descend(): Work {
    for (const stop of this.waiting) {
      this.waiting.delete(stop);
      this.moveFrom(stop === this.legs.count ? 0 : this.indices[stop]);
      if (++this.work < SLICE) continue;
      yield this.work;
      this.work = 0;
    }
  }

  /** Makes the first move that gains, and gives the stop at an index a nearer one to go to. */
  private moveFrom(at: number): void {
    const { stops, indices, legs } = this;
    const now = this.cost(at, at + 1);
    for (const near of legs.neighbours[stops[at]]) {
      const to = indices[near];
      const gain = now - this.cost(at, to);
      if (gain <= 0) continue;
      if (to > at ? this.reverse(at + 1, to + 1) : this.reverse(to + 1, at + 1)) return;
      const spare = gain + this.cost(to - 1, to);
      const nexts = legs.neighbours[stops[to - 1]];
      for (let index = 0; index <= nexts.length; index++) {
        const third = indices[index < nexts.length ? nexts[index] : legs.count];
        const isTour = to > at ? third > to || third <= at : third > to && third <= at;
        if (isTour && this.cost(to - 1, third) < spare && this.exchange(at + 1, to, third)) return;
      }
    }
  }

  /** Exchanges the two runs between three indices, if that gains enough. */
  private exchange(a: number, b: number, c: number, least = LEAST_GAIN): boolean {
    const first = Math.min(a, b, c);
    const end = Math.max(a, b, c);
    const middle = a + b + c - first - end;
    if (middle === first || middle === end) return false;
    const before = this.cost(first - 1, first) + this.cost(middle - 1, middle);
    const after = this.cost(first - 1, middle) + this.cost(end - 1, first);
    const gain = before + this.cost(end - 1, end) - after - this.cost(middle - 1, end);
    if (gain < least) return false;
    const rotate = (at: number): void => {
      this.stops.subarray(first, at).reverse();
      this.stops.subarray(at, end).reverse();
      this.flip(first, end);
    };
    rotate(middle);
    return this.keep(gain, [first, first + end - middle, end], () => rotate(first + end - middle));
  }

  private reverse(first: number, end: number): boolean {
    const before = this.cost(first - 1, first) + this.cost(end - 1, end);
    let gain = before - this.cost(first - 1, end - 1) - this.cost(first, end);
    if (gain < LEAST_GAIN || end - first < 2) return false;
    for (let at = first + 1; at < end; at++) gain += this.cost(at - 1, at) - this.cost(at, at - 1);
    if (gain < LEAST_GAIN) return false;
    this.flip(first, end);
    return this.keep(gain, [first, end], () => this.flip(first, end));
  }

  /** Keeps a move that has made new legs to some indices, unless it breaks a precedence. */
  private keep(gain: number, joints: readonly number[], undo: () => void): boolean {
    if (!this.precedences.every((pair) => this.obeys(pair))) {
      undo();
      return false;
    }
    this.gain += gain;
    this.undo.push(undo);
    for (const at of joints) this.waiting.add(this.stops[at - 1]).add(this.stops[at]);
    return true;
  }

  private obeys([first, second]: Precedences[number]): boolean {
    return this.indices[first] < this.indices[second];
  }

  private flip(first: number, end: number): void {
    this.stops.subarray(first, end).reverse();
    this.renumber(first, end);
  }

  private renumber(first: number, end: number): void {
    for (let at = first; at < end; at++) this.indices[this.stops[at]] = at;
    this.work += 1 / 2 + (end - first) / 256;
  }

  private cost(from: number, to: number): number {
    this.work += 1 / 12;
    return this.estimate(this.stops[from], this.stops[to]);
  }
}
