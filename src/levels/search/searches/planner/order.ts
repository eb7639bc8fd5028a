/** A good order in which to take the coins: the asymmetric travelling salesman's path, by local search. */
import { below, type Random } from "../../../../base/random.js";
import { SLICE, type Work } from "../../work.js";

/** The estimated cost from one stop to another. Stop `count` is both the start and the end. */
export type LegCost = (from: number, to: number) => number;

/** A descent takes time in proportion to the square of the coins, so many coins get fewer. */
const MOST_KICKS = 30;
const KICK_WORK = 30_000;
/** The longest run of stops that a descent moves. */
const LONGEST_RUN = 12;

/** Completes an order by cheapest insertion: each missing coin goes where it adds the least. */
export function* withMissing(
  order: readonly number[],
  count: number,
  cost: LegCost,
): Work<number[]> {
  const stops = [count, ...order, count];
  for (let coin = 0; coin < count; coin++) {
    yield stops.length / 32 + 1;
    if (stops.includes(coin)) continue;
    const added = stops
      .slice(1)
      .map((next, gap) => cost(stops[gap], coin) + cost(coin, next) - cost(stops[gap], next));
    stops.splice(added.indexOf(Math.min(...added)) + 1, 0, coin);
  }
  return stops.slice(1, -1);
}

/** Each coin is followed by the nearest one that is left. */
export function* nearestNeighbours(count: number, cost: LegCost): Work<number[]> {
  const left = new Set(Array.from({ length: count }, (_, coin) => coin));
  const order: number[] = [];
  for (let last = count; left.size > 0;) {
    const from = last;
    last = [...left].reduce((best, coin) => (cost(from, coin) < cost(from, best) ? coin : best));
    left.delete(last);
    order.push(last);
    yield left.size / 32 + 1;
  }
  return order;
}

/** Pairs of coins, of which the first must be taken before the second. */
export type Precedences = readonly (readonly [number, number])[];

export function obeys(order: readonly number[], precedences: Precedences): boolean {
  return precedences.every(([first, second]) => order.indexOf(first) < order.indexOf(second));
}

function lengthOf(order: readonly number[], cost: LegCost): number {
  const stops = [order.length, ...order, order.length];
  return stops.slice(1).reduce((sum, stop, at) => sum + cost(stops[at], stop), 0);
}

/** Or-opt: moves a short run of stops elsewhere, either way round, for as long as that helps. */
function* descend(
  order: readonly number[],
  cost: LegCost,
  precedences: Precedences,
): Work<number[]> {
  let stops = [order.length, ...order, order.length];
  let work = 0;
  for (let improved = true; improved;) {
    improved = false;
    for (let first = 1; first < stops.length - 1; first++) {
      let turning = 0;
      for (let last = first; last < Math.min(first + LONGEST_RUN, stops.length - 1); last++) {
        const head = stops[first];
        const tail = stops[last];
        if (last > first) turning += cost(tail, stops[last - 1]) - cost(stops[last - 1], tail);
        const before = stops[first - 1];
        const after = stops[last + 1];
        const saved = cost(before, head) + cost(tail, after) - cost(before, after);
        let best = { gain: 1e-6, gap: -1, isTurned: false };
        for (let gap = 0; gap < stops.length - 1; gap++) {
          if (gap >= first && gap <= last) continue;
          const left = stops[gap];
          const right = gap === first - 1 ? after : stops[gap + 1];
          const gain = saved + cost(left, right);
          const straight = gain - cost(left, head) - cost(tail, right);
          const turned = gain - cost(left, tail) - cost(head, right) - turning;
          if (straight > best.gain) best = { gain: straight, gap, isTurned: false };
          if (turned > best.gain) best = { gain: turned, gap, isTurned: true };
        }
        work += stops.length / 32;
        if (best.gap < 0) continue;
        const moved = [...stops];
        const run = moved.splice(first, last - first + 1);
        const at = best.gap < first ? best.gap + 1 : best.gap + 1 - run.length;
        moved.splice(at, 0, ...(best.isTurned ? run.reverse() : run));
        if (!obeys(moved, precedences)) continue;
        stops = moved;
        improved = true;
        break;
      }
      if (work < SLICE) continue;
      yield work;
      work = 0;
    }
  }
  yield work;
  return stops.slice(1, -1);
}

/** Iterated local search: it swaps two adjacent runs at random, descends, and keeps what is no worse. */
export function* improveOrder(
  order: readonly number[],
  cost: LegCost,
  precedences: Precedences,
  random: Random,
): Work<number[]> {
  let best = yield* descend(order, cost, precedences);
  for (let kick = 0; kick < Math.min(MOST_KICKS, KICK_WORK / order.length ** 2); kick++) {
    const [a, b, c] = [0, 0, 0].map(() => below(random, best.length + 1)).sort((x, y) => x - y);
    const kicked = [
      ...best.slice(0, a),
      ...best.slice(b, c),
      ...best.slice(a, b),
      ...best.slice(c),
    ];
    if (!obeys(kicked, precedences)) continue;
    const next = yield* descend(kicked, cost, precedences);
    if (lengthOf(next, cost) <= lengthOf(best, cost)) best = next;
  }
  return best;
}
