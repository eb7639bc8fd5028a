import { InputError } from "../../base/errors.js";
import { quote } from "../../base/text.js";
import type { Action } from "./action.js";

/** An exact probability. The functions here give it in lowest terms. */
export interface Chance {
  readonly numerator: bigint;
  readonly denominator: bigint;
}

/** A whole percentage as a chance. */
export function percent(value: number): Chance {
  return value === 0 ? { numerator: 0n, denominator: 1n } : chanceOf([{ chance: value }]);
}

/** The chance that all of these actions succeed. */
export function chanceOf(actions: readonly Pick<Action, "chance">[]): Chance {
  return chanceOfUses(usesOf(actions));
}

/** How many of the actions have each percentage, added to an earlier count. */
export function usesOf(
  actions: readonly Pick<Action, "chance">[],
  earlier?: ReadonlyMap<number, number>,
): Map<number, number> {
  const uses = new Map(earlier);
  for (const { chance } of actions) uses.set(chance, (uses.get(chance) ?? 0) + 1);
  return uses;
}

/** A chance from how often each percentage is used. A negative count divides by it. */
export function chanceOfUses(uses: Iterable<readonly [percentage: number, count: number]>): Chance {
  // Counting prime factors reduces the fraction without a gcd.
  const exponents = new Map<number, number>();
  const multiply = (whole: number, count: number): void => {
    for (let rest = whole, prime = 2; rest > 1; prime++) {
      for (; rest % prime === 0; rest /= prime)
        exponents.set(prime, (exponents.get(prime) ?? 0) + count);
    }
  };
  for (const [percentage, count] of uses) {
    if (percentage === 100) continue;
    multiply(percentage, count);
    multiply(100, -count);
  }
  const chance = { numerator: 1n, denominator: 1n };
  for (const [prime, exponent] of exponents) {
    chance[exponent > 0 ? "numerator" : "denominator"] *=
      BigInt(prime) ** BigInt(Math.abs(exponent));
  }
  return chance;
}

/** Negative if `a` is less likely than `b`, 0 if they are equal, and positive otherwise. */
export function compareChances(a: Chance, b: Chance): number {
  const left = a.numerator * b.denominator;
  const right = b.numerator * a.denominator;
  return left < right ? -1 : left > right ? 1 : 0;
}

/** Whether a chance is at least a whole percentage. */
export function meets(chance: Chance, least: number): boolean {
  return compareChances(chance, percent(least)) >= 0;
}

/** `153/200`. */
export function makeFraction({ numerator, denominator }: Chance): string {
  return `${numerator}/${denominator}`;
}

export function parseFraction(text: string): Chance {
  const [numerator, denominator] = text.split("/").map(BigInt);
  return { numerator, denominator };
}

/** The chance as a number from 0 to 1, for drawing. Never decide anything by it. */
export function approximate({ numerator, denominator }: Chance): number {
  return Number((numerator << 64n) / denominator) / 2 ** 64;
}

/** `76.5%`. Rounded down, so that a plan never seems to meet a P that it misses. */
export function makePercentage({ numerator, denominator }: Chance): string {
  const hundredths = Number((numerator * 10_000n) / denominator);
  return hundredths === 0 && numerator > 0n ? "<0.01%" : `${hundredths / 100}%`;
}

/** Reads P, from a number or from text such as `50` or `50%`. */
export function parseLeastChance(given: unknown, line?: number): number {
  const digits = typeof given === "string" ? /^(\d+)\s*%?$/.exec(given.trim())?.[1] : undefined;
  const value = digits === undefined ? given : Number(digits);
  if (typeof value === "number" && Number.isInteger(value) && value >= 0 && value <= 100) {
    return value;
  }
  const isPlain = typeof given === "string" || typeof given === "number";
  const found = isPlain
    ? quote(String(given).trim())
    : `a value of type ${given === null ? "null" : typeof given}`;
  throw new InputError(
    "bad-chance",
    `the least chance must be a whole percentage from 0 to 100, such as 50, not ${found}`,
    line === undefined ? undefined : { line },
  );
}
