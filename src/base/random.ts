import { uniformInt } from "pure-rand/distribution/uniformInt";
import { xoroshiro128plus, xoroshiro128plusFromState } from "pure-rand/generator/xoroshiro128plus";
import type { RandomGenerator } from "pure-rand/types/RandomGenerator";

export const MAX_SEED = 0xffffffff;

/** A stream of random numbers. Each draw advances it. */
export type Random = RandomGenerator;

/** A point in a stream, as plain data. */
export type RandomState = readonly number[];

/** The numbered streams of one seed lie 2^64 draws apart, so they never overlap. */
export function randomStream(seed: number, stream = 0): Random {
  const random = xoroshiro128plus(seed);
  // Stream 0 jumps too: without a jump, nearby seeds begin with nearby numbers.
  for (let jumps = 0; jumps <= stream; jumps++) random.jump();
  return random;
}

/** Draws from a saved state, replacing `state` rather than changing it, so earlier states stay valid. */
export class Dice {
  constructor(public state: RandomState) {}

  /** Uniform from 0 to `sides - 1`, for 2 sides or more, by rejection sampling on the top bits. */
  roll(sides: number): number {
    const random = xoroshiro128plusFromState(this.state);
    let drawn: number;
    do drawn = random.next() >>> Math.clz32(sides - 1);
    while (drawn >= sides);
    this.state = random.getState();
    return drawn;
  }
}

/** A uniform whole number from `least` to `most`, both included. */
export function between(random: Random, least: number, most: number): number {
  return uniformInt(random, least, most);
}

/**
 * A uniform whole number from 0 to `count - 1`, for a whole count under 2^31. It is the draw of `between`,
 * in integers: the remainder of doubles that `uniformInt` takes would be a third of the time of making a maze.
 */
export function below(random: Random, count: number): number {
  for (;;) {
    const drawn = (random.next() ^ (1 << 31)) >>> 0;
    // It is drawn again if it lies past the last whole multiple of `count`, which the first test mostly rules out.
    if (drawn < 2 ** 32 - count || drawn < Math.floor(2 ** 32 / count) * count) {
      return (drawn % (count >>> 0)) | 0;
    }
  }
}

/** A uniform number from 0 up to, but not including, 1. */
export function fraction(random: Random): number {
  return (random.next() >>> 0) / 2 ** 32;
}

/** One of some items, each as likely as any other. */
export function pick<Item>(random: Random, items: readonly Item[]): Item {
  return items[below(random, items.length)];
}

/** A copy in a uniformly random order, by the Fisher-Yates shuffle. */
export function shuffled<Item>(random: Random, items: readonly Item[]): Item[] {
  const order = [...items];
  for (let last = order.length - 1; last > 0; last--) {
    const other = below(random, last + 1);
    [order[last], order[other]] = [order[other], order[last]];
  }
  return order;
}
