import type { Result } from "../rules/result.js";

export type Totals = Readonly<Record<"mazes" | Result["outcome"] | "moves", number>>;

export const NO_GAMES: Totals = { mazes: 0, escaped: 0, eaten: 0, playing: 0, broken: 0, moves: 0 };

export function withGame(totals: Totals, { outcome, moves }: Result): Totals {
  return {
    ...totals,
    mazes: totals.mazes + 1,
    [outcome]: totals[outcome] + 1,
    moves: totals.moves + moves,
  };
}

/** A mean of A minus B, and its 95% confidence interval. */
export interface Difference {
  readonly mean: number;
  readonly low: number;
  readonly high: number;
}

export interface Comparison {
  /** Whether either interval leaves out zero. */
  readonly different: boolean;
  /** In the share of mazes escaped. */
  readonly escapes: Difference;
  /** In moves, over mazes that both escaped, as an early death saves moves. Null below `FEWEST_PAIRS`. */
  readonly moves: Difference | null;
  readonly bothEscaped: number;
}

/** The 97.5th percentile of the normal distribution. */
const Z = 1.959964;
/** Game lengths are skewed, so the mean of fewer says little. */
export const FEWEST_PAIRS = 10;

/** Compares two agents' games on the same mazes. */
export function comparePairs(pairs: readonly (readonly [Result, Result])[]): Comparison {
  const escaped = (game: Result): boolean => game.outcome === "escaped";
  const onlyA = pairs.filter(([a, b]) => escaped(a) && !escaped(b)).length;
  const onlyB = pairs.filter(([a, b]) => !escaped(a) && escaped(b)).length;
  const gaps = pairs.filter((pair) => pair.every(escaped)).map(([a, b]) => a.moves - b.moves);
  const escapes = pairedShares(onlyA, onlyB, pairs.length);
  const moves = gaps.length < FEWEST_PAIRS ? null : pairedMeans(gaps);
  const different = signOf(escapes) !== 0 || signOf(moves) !== 0;
  return { different, escapes, moves, bothEscaped: gaps.length };
}

/** 1 or -1 if the whole interval lies on that side of zero, and otherwise 0. */
export function signOf(difference: Difference | null): number {
  if (!difference) return 0;
  return difference.low > 0 ? 1 : difference.high < 0 ? -1 : 0;
}

/** The Bonett-Price interval: Wald's with one more win a side, which holds up when wins are few. */
function pairedShares(onlyA: number, onlyB: number, count: number): Difference {
  const [a, b] = [(onlyA + 1) / (count + 2), (onlyB + 1) / (count + 2)];
  const margin = Z * Math.sqrt((a + b - (a - b) ** 2) / (count + 2));
  const [low, high] = [Math.max(-1, a - b - margin), Math.min(1, a - b + margin)];
  return { mean: (onlyA - onlyB) / count, low, high };
}

/** Student's paired t interval. */
function pairedMeans(gaps: readonly number[]): Difference {
  const { length } = gaps;
  const mean = gaps.reduce((sum, gap) => sum + gap, 0) / length;
  const variance = gaps.reduce((sum, gap) => sum + (gap - mean) ** 2, 0) / (length - 1);
  const margin = studentT(length - 1) * Math.sqrt(variance / length);
  return { mean, low: mean - margin, high: mean + margin };
}

/** The 97.5th percentile of t, by its series in 1/freedom: within 0.001 from 9 degrees of freedom. */
function studentT(freedom: number): number {
  const first = (Z ** 3 + Z) / 4;
  const second = (5 * Z ** 5 + 16 * Z ** 3 + 3 * Z) / 96;
  const third = (3 * Z ** 7 + 19 * Z ** 5 + 17 * Z ** 3 - 15 * Z) / 384;
  return Z + first / freedom + second / freedom ** 2 + third / freedom ** 3;
}
