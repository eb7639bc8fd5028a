import fc from "fast-check";
import { expect, test } from "vitest";
import { chanceOf, makeFraction, makePercentage, meets } from "../../../src/levels/rules/chance.js";

const of = (...chances) => chanceOf(chances.map((chance) => ({ chance })));
const gcd = (a, b) => (b === 0n ? a : gcd(b, a % b));

test("a chance that is exactly P meets it, and one a hair below does not", () => {
  expect([meets(of(90, 80), 72), meets(of(90, 80), 73)]).toEqual([true, false]);
  expect(meets(of(74, 85, 95, 95, 97, 59, 59, 64, 67, 73), 6)).toBe(false);
  expect(meets(of(1, 1, 1), 0)).toBe(true);
});

test("a product is in lowest terms", () => {
  fc.assert(
    fc.property(fc.array(fc.integer({ min: 1, max: 100 })), (chances) => {
      const top = chances.reduce((product, chance) => product * BigInt(chance), 1n);
      const bottom = 100n ** BigInt(chances.length);
      const common = gcd(top, bottom);
      expect(makeFraction(of(...chances))).toBe(`${top / common}/${bottom / common}`);
    }),
  );
});

test.each([
  [[], "100%"],
  [[90, 85], "76.5%"],
  [[74, 85, 95, 95, 97, 59, 59, 64, 67, 73], "5.99%"],
  [[1, 1, 1], "<0.01%"],
])("%j is shown as %s", (chances, shown) => {
  expect(makePercentage(of(...chances))).toBe(shown);
});
