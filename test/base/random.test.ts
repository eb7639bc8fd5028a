import { describe, expect, test } from "vitest";
import { below, between, Dice, fraction, MAX_SEED, randomStream } from "../../src/base/random.js";

const draws = (random, count = 5) => Array.from({ length: count }, () => below(random, 1000));

describe("random streams", () => {
  test("a seed gives the same numbers again, and other streams and seeds give others", () => {
    expect(draws(randomStream(7))).toEqual(draws(randomStream(7)));
    const others = [randomStream(7), randomStream(7, 1), randomStream(8), randomStream(MAX_SEED)];
    expect(new Set(others.map((random) => draws(random).join())).size).toBe(4);
  });

  test("the first draws of consecutive seeds are spread evenly", () => {
    const counts = Array(10).fill(0);
    for (let seed = 0; seed < 2000; seed++) counts[Math.floor(10 * fraction(randomStream(seed)))]++;
    expect(Math.min(...counts)).toBeGreaterThan(150);
    expect(Math.max(...counts)).toBeLessThan(250);
  });

  test("a range includes both its ends", () => {
    const random = randomStream(1);
    const seen = new Set(Array.from({ length: 200 }, () => between(random, 3, 6)));
    expect([...seen].sort()).toEqual([3, 4, 5, 6]);
  });

  // The large counts reject up to a quarter of their draws.
  test.each([1, 2, 3, 4, 1000, 3 * 2 ** 29, 2 ** 31 - 1])(
    "below %i draws as between does",
    (count) => {
      const [ours, theirs] = [randomStream(1), randomStream(1)];
      expect(Array.from({ length: 500 }, () => below(ours, count))).toEqual(
        Array.from({ length: 500 }, () => between(theirs, 0, count - 1)),
      );
    },
  );

  test.each([2, 3, 4])("dice of %i sides are fair, and leave their first state alone", (sides) => {
    const dice = new Dice(Object.freeze(randomStream(1).getState()));
    const counts = Array(sides).fill(0);
    for (let roll = 0; roll < 1000 * sides; roll++) counts[dice.roll(sides)]++;
    expect(counts).toHaveLength(sides);
    for (const count of counts) expect(Math.abs(count - 1000)).toBeLessThan(100);
  });
});
