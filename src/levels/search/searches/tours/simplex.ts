import { fraction, randomStream } from "../../../../base/random.js";
import { ROUNDING } from "../../heuristics/cost-function.js";
import type { Memory } from "../../stores/memory.js";
import { SLICE, type Work } from "../../work.js";

/** The sum of some unknowns, less the sum of some others, must lie between two bounds. */
export interface Constraint {
  readonly plus: readonly number[];
  readonly minus?: readonly number[];
  readonly lower: number;
  readonly upper: number;
}

/** An unknown, or the sum of a constraint. */
class Variable {
  // Starting as NaN makes V8 store these as floats.
  lower = NaN;
  upper = NaN;
  value = NaN;
  /** While it is basic: its row of the tableau, and the square of that row's length. */
  row?: Float64Array = undefined;
  weight = NaN;
  /** While it is not: its column. */
  column = -1;

  constructor(
    lower: number,
    upper: number,
    readonly constraint?: Constraint,
  ) {
    this.lower = lower;
    this.upper = upper;
    this.value = 0;
  }
}

/** Differences of less than this are taken for rounding. */
export const TOLERANCE = 1e-6;
const TINY = 1e-10;
/** Each cost is lowered by up to this much, so that ties do not make the method stall. */
const PERTURBATION = 1e-5;
const CELLS_PER_UNIT = 300;

/**
 * A linear programme whose unknowns lie from 0 to `most` and have costs of at least 0. It is solved by
 * the dual simplex method with steepest-edge pricing, on a dense tableau that gives each basic variable in
 * terms of the others. That method goes on from where it was when constraints come and go.
 *
 * The tableau gathers rounding errors, so nothing is concluded from it: see `boundBy`.
 */
export class Simplex {
  private readonly unknowns: readonly Variable[];
  private readonly sums = new Map<Constraint, Variable>();
  private basic: Variable[] = [];
  private readonly columns: Variable[];
  private readonly reducedCosts: Float64Array;
  private readonly spareRows: Float64Array[] = [];
  /** The columns in which the pivot's row is not 0. */
  private readonly support: Int32Array;
  /** That of the present values, which rises with each pivot. */
  private cost = 0;
  private work = 0;

  constructor(
    private readonly costs: readonly number[],
    private readonly most: number,
    private readonly memory: Memory,
  ) {
    const random = randomStream(1);
    this.unknowns = costs.map(() => new Variable(0, most));
    this.columns = [...this.unknowns];
    this.reducedCosts = memory.floats(costs.length);
    this.support = memory.ints(costs.length);
    for (const [column, cost] of costs.entries()) {
      this.columns[column].column = column;
      this.reducedCosts[column] = Math.max(0, cost - PERTURBATION * fraction(random));
    }
  }

  /** Undefined unless they meet all constraints. */
  get values(): number[] | undefined {
    return this.mostViolated() ? undefined : this.unknowns.map(({ value }) => value);
  }

  *add(constraint: Constraint): Work {
    const { plus, minus = [], lower, upper } = constraint;
    const known = this.sums.get(constraint);
    if (known) return this.setBounds(known, lower, upper);
    const sum = new Variable(lower, upper, constraint);
    const row = (sum.row = this.spareRows.pop()?.fill(0) ?? this.memory.floats(this.costs.length));
    for (const unknown of plus) sum.value += this.addTo(row, this.unknowns[unknown], 1);
    for (const unknown of minus) sum.value += this.addTo(row, this.unknowns[unknown], -1);
    sum.weight = 1;
    for (let column = 0; column < row.length; column++) sum.weight += row[column] * row[column];
    this.setBounds(sum, lower, upper);
    this.sums.set(constraint, sum);
    this.basic.push(sum);
    if (this.work >= SLICE * CELLS_PER_UNIT) yield this.takeWork();
  }

  /** Stops enforcing a constraint that has no `minus`. */
  relax(constraint: Constraint): void {
    const sum = this.sums.get(constraint);
    if (sum) this.setBounds(sum, 0, Infinity);
  }

  /** Forgets each constraint that the solution does not rest on, and that passes a test of its sum. */
  forget(isIdle: (constraint: Constraint, sum: number) => boolean): void {
    this.basic = this.basic.filter(({ constraint, row, value }) => {
      if (!constraint || !isIdle(constraint, value)) return true;
      this.sums.delete(constraint);
      this.spareRows.push(row as Float64Array);
      return false;
    });
  }

  /**
   * A proven lower bound on the cost. It stops once that is about `enough`. Otherwise, but for rounding,
   * it is the least cost, which `values` then have.
   */
  *solve(enough: number): Work<number> {
    for (let leaving; this.cost < enough && (leaving = this.mostViolated());) {
      const sign = leaving.value < leaving.lower ? 1 : -1;
      const row = leaving.row as Float64Array;
      const column = this.ratioTest(row, sign);
      if (column < 0) {
        // By Farkas's lemma, this row shows that the constraints contradict each other.
        const ray = this.columns.map((it, at) => [it, -sign * row[at]] as const);
        return this.boundBy([...ray, [leaving, sign]], 0) > 0 ? Infinity : 0;
      }
      this.pivot(leaving, column, sign > 0 ? leaving.lower : leaving.upper);
      if (this.work >= SLICE * CELLS_PER_UNIT) yield this.takeWork();
    }
    yield this.takeWork() + this.costs.length / 16;
    return this.boundBy(
      this.columns.map((it, at) => [it, this.reducedCosts[at]]),
      1,
    );
  }

  /**
   * Weak duality, from the given costs and constraints alone (Neumaier and Shcherbina). With any multipliers,
   * the cost is a weighted total of the sums and the unknowns, and each of those is within its bounds.
   */
  private boundBy(multipliers: (readonly [Variable, number])[], perCost: number): number {
    const rest = this.costs.map((cost) => perCost * cost);
    let bound = 0;
    let size = 0;
    for (const [{ constraint, lower, upper }, multiplier] of multipliers) {
      if (!constraint || Math.abs(multiplier) < TINY) continue;
      const { plus, minus = [] } = constraint;
      bound += multiplier * (multiplier > 0 ? lower : upper);
      size += Math.abs(multiplier) * (plus.length + minus.length + 1);
      for (const unknown of plus) rest[unknown] -= multiplier;
      for (const unknown of minus) rest[unknown] += multiplier;
    }
    for (const cost of rest) if (cost < 0) bound += cost * this.most;
    return bound - ROUNDING * size * this.most;
  }

  private takeWork(): number {
    const units = this.work / CELLS_PER_UNIT;
    this.work = 0;
    return units;
  }

  /** Adds a multiple of a variable to a row, and returns its value. */
  private addTo(sum: Float64Array, { row, column, value }: Variable, factor: number): number {
    if (!row) sum[column] += factor;
    else for (let at = 0; at < row.length; at++) sum[at] += factor * row[at];
    this.work += row?.length ?? 1;
    return factor * value;
  }

  /** A variable that is not basic stays at the bound that its reduced cost favours. */
  private setBounds(sum: Variable, lower: number, upper: number): void {
    const wasLow = sum.value === sum.lower;
    sum.lower = lower;
    sum.upper = Math.max(lower, Math.min(upper, this.most * (sum.constraint?.plus.length ?? 1)));
    if (sum.row) return;
    const cost = this.reducedCosts[sum.column];
    const isLow = Math.abs(cost) > TINY ? cost > 0 : wasLow;
    this.move(sum.column, (isLow ? sum.lower : sum.upper) - sum.value);
    sum.value = isLow ? sum.lower : sum.upper;
  }

  private move(column: number, step: number): void {
    this.cost += step * this.reducedCosts[column];
    this.columns[column].value += step;
    for (const it of this.basic) it.value += step * (it.row as Float64Array)[column];
  }

  private mostViolated(): Variable | undefined {
    let worst: Variable | undefined;
    let most = 0;
    for (const it of this.basic) {
      const excess = Math.max(it.lower - it.value, it.value - it.upper);
      if (excess < TOLERANCE || excess * excess <= most * it.weight) continue;
      worst = it;
      most = (excess * excess) / it.weight;
    }
    return worst;
  }

  /** The column that moves a row's variable in the direction of `sign` most cheaply, or -1. */
  private ratioTest(row: Float64Array, sign: number): number {
    const { columns, reducedCosts } = this;
    let best = -1;
    let least = Infinity;
    for (let column = 0; column < row.length; column++) {
      const rate = sign * row[column];
      if (Math.abs(rate) < TOLERANCE) continue;
      const { value, lower, upper } = columns[column];
      if (value === (rate > 0 ? upper : lower)) continue;
      // The tiny term favours a large pivot among ties.
      const ratio = (Math.abs(reducedCosts[column]) + TINY) / Math.abs(rate);
      if (ratio >= least) continue;
      least = ratio;
      best = column;
    }
    return best;
  }

  /** Exchanges a basic variable, which goes to one of its bounds, for that of a column. */
  private pivot(leaving: Variable, column: number, bound: number): void {
    const { support, basic } = this;
    const row = leaving.row as Float64Array;
    const entering = this.columns[column];
    const pivot = row[column];
    this.move(column, (bound - leaving.value) / pivot);
    let count = 0;
    row[column] = -1;
    entering.weight = 1;
    for (let at = 0; at < row.length; at++) {
      if (row[at] === 0) continue;
      row[at] = Math.abs(row[at]) < TINY ? 0 : -row[at] / pivot;
      entering.weight += row[at] * row[at];
      if (row[at] !== 0) support[count++] = at;
    }
    for (const it of basic) {
      if (it === leaving || (it.row as Float64Array)[column] === 0) continue;
      it.weight = Math.max(
        1,
        it.weight + this.substitute(it.row as Float64Array, row, column, count),
      );
    }
    this.substitute(this.reducedCosts, row, column, count);
    this.work += 4 * row.length + 16 * basic.length;
    basic[basic.indexOf(leaving)] = entering;
    entering.row = row;
    this.columns[column] = leaving;
    leaving.row = undefined;
    leaving.column = column;
    leaving.value = bound;
  }

  /** Puts the pivot's row in the place of its column in another row. Returns the change in that row's weight. */
  private substitute(into: Float64Array, row: Float64Array, column: number, count: number): number {
    const { support } = this;
    const factor = into[column];
    into[column] = 0;
    if (Math.abs(factor) < TINY) return 0;
    let change = -factor * factor;
    for (let index = 0; index < count; index++) {
      const at = support[index];
      const before = into[at];
      const after = before + factor * row[at];
      into[at] = after;
      change += after * after - before * before;
    }
    this.work += count;
    return change;
  }
}
