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
  // Denominators hold only twos and fives, so counting those reduces the fraction without a gcd.
  const uses = new Map<number, number>();
  let twos = 0;
  let fives = 0;
  for (const { chance } of actions) {
    let rest = chance;
    for (twos -= 2; rest % 2 === 0; rest /= 2) twos++;
    for (fives -= 2; rest % 5 === 0; rest /= 5) fives++;
    uses.set(rest, (uses.get(rest) ?? 0) + 1);
  }
  let numerator = power(2, twos) * power(5, fives);
  for (const [factor, count] of uses) numerator *= power(factor, count);
  return { numerator, denominator: power(2, -twos) * power(5, -fives) };
}

function power(base: number, exponent: number): bigint {
  return exponent > 0 ? BigInt(base) ** BigInt(exponent) : 1n;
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
