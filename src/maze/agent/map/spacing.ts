/**
 * Learns which rows and columns this maze's corridors keep to, by Bayesian model averaging. Each
 * hypothesis gives the rows a period and the columns a period, where 1 means any line. One line off
 * a period refutes it, and each further line on it is that many times likelier than by chance.
 */
import { exp, log } from "../arithmetic.js";
import { WIDTH } from "../grid.js";

/** The prior chance of each period, from 1. */
const PERIODS = [0.55, 0.3, 0.08, 0.04, 0.02, 0.01];
/** The prior chance that rows and columns are made to share a period. */
const SHARED = 0.9;

/** The lines of one axis: columns, which north-south corridors lie on, or rows. */
export class Lines {
  /** For each line, the corridor squares seen along it, and the corridors seen to end on it. */
  readonly squares = new Uint8Array(WIDTH);
  readonly ends = new Uint8Array(WIDTH);
  /** For each line, how many times likelier than the average line it is to hold a corridor. */
  readonly affinity = new Float64Array(WIDTH).fill(1);
  /** The lines known to hold a corridor, in order. */
  used: number[] = [];
  /** The expected period. */
  period = 1;

  clear(): void {
    this.squares.fill(0);
    this.ends.fill(0);
  }

  /** Lists the lines in use. Returns whether there are new ones. */
  list(): boolean {
    const before = this.used.length;
    this.used = [];
    for (let line = 0; line < WIDTH; line++) if (this.isUsed(line)) this.used.push(line);
    return this.used.length !== before;
  }

  isUsed(line: number): boolean {
    return this.squares[line] + this.ends[line] > 0;
  }

  /** The likelihood of each period, relative to that of period 1. */
  likelihoods(): number[] {
    const { used } = this;
    return PERIODS.map((_, index) => {
      const period = index + 1;
      const fits = used.every((line) => (line - used[0]) % period === 0);
      return fits ? exp(log(period) * Math.max(0, used.length - 1)) : 0;
    });
  }

  /** Sets the affinities from the weight of each period. */
  believe(weights: readonly number[]): void {
    const { affinity, used } = this;
    if (used.length === 0) return;
    const total = weights.reduce((sum, weight) => sum + weight);
    affinity.fill(0);
    this.period = weights.reduce((sum, weight, index) => sum + weight * (index + 1), 0) / total;
    weights.forEach((weight, index) => {
      const period = index + 1;
      for (let line = used[0] % period; line < WIDTH && weight > 0; line += period) {
        affinity[line] += (period * weight) / total;
      }
    });
  }
}

/** Updates the affinities of both axes. Each is evidence about the other. */
export function weighPeriods(axes: readonly Lines[]): void {
  const likelihoods = axes.map((lines) => lines.likelihoods());
  axes.forEach((lines, axis) => {
    const [own, other] = [likelihoods[axis], likelihoods[axis ^ 1]];
    const apart = PERIODS.reduce((sum, prior, index) => sum + prior * other[index], 0);
    const support = (index: number): number => SHARED * other[index] + (1 - SHARED) * apart;
    lines.believe(PERIODS.map((prior, index) => prior * own[index] * support(index)));
  });
}
