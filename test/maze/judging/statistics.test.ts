import { expect, test } from "vitest";
import { fraction, randomStream } from "../../../src/base/random.js";
import { comparePairs } from "../../../src/maze/judging/statistics.js";

const game = (escaped, moves = 0) => ({ outcome: escaped ? "escaped" : "eaten", moves }) as const;

test("the interval for moves is Student's", () => {
  // The gaps 1 to 10 have a standard error of 0.95743, and t for 9 degrees is 2.2622.
  const pairs = Array.from({ length: 10 }, (_, gap) => [game(true, 51 + gap), game(true, 50)]);
  const { moves, different } = comparePairs([...pairs, [game(false, 1), game(true, 900)]]);
  expect(moves!.mean).toBe(5.5);
  expect(moves!.high - 5.5).toBeCloseTo(2.2622 * 0.95743, 2);
  expect(different).toBe(true);
});

test("a few games prove nothing", () => {
  const wins = Array(3).fill([game(true), game(false)]);
  const quicker = Array(3).fill([game(true, 1), game(true, 9)]);
  expect(comparePairs([...wins, ...quicker])).toMatchObject({ different: false, moves: null });
});

test.each([
  [0.8, 0.8, 100],
  [0.99, 0.78, 100],
  [0.5, 0.6, 30],
])("the interval for escapes holds %d minus %d about 95 times in 100", (a, b, mazes) => {
  const random = randomStream(1);
  const trials = Array.from({ length: 2000 }, () => {
    const pair = () => [game(fraction(random) < a), game(fraction(random) < b)];
    return comparePairs(Array.from({ length: mazes }, pair)).escapes;
  });
  const held = trials.filter(({ low, high }) => low <= a - b && a - b <= high).length / 2000;
  expect(held).toBeGreaterThan(0.935);
  expect(held).toBeLessThan(0.975);
});
