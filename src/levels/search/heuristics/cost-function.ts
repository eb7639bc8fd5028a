import type { Action, Offset } from "../../rules/action.js";

/** Units of risk in one unit of -ln(chance). */
const RISK_UNIT = 2 ** 32;

/** A risk summed in floating point is wrong by far less than this part of itself. */
export const ROUNDING = 1e-9;

/** The risk of a chance from 0 to 1, not rounded. */
export function riskOf(chance: number): number {
  return -Math.log(chance) * RISK_UNIT;
}

/** Right, left, down and up. */
const DIRECTIONS = [
  [1, 0],
  [-1, 0],
  [0, 1],
  [0, -1],
];

/**
 * A cost for each action: `perEffort * effort + perRisk * risk`, rounded down. It also holds a
 * saturated cost partition of those costs into a rate for smashing and a rate for travel in each
 * direction, so that bounds on smashing and on travel may be added.
 */
export class CostFunction {
  // Starting as NaN makes V8 store these as floats, so a later fractional value deoptimises nothing.
  readonly perEffort: number = NaN;
  readonly perRisk: number = NaN;
  /** The least cost of smashing one cell. */
  readonly smash: number = NaN;
  /** The cost of each action: a whole number. */
  readonly costs: Float64Array;
  /** For each direction, how far the feet can be from a cell that they have just smashed. */
  private readonly reach: number[];
  /** For each direction, the least cost of each cell of travel. */
  private readonly rates = new Float64Array(4);

  constructor(actions: readonly Action[], perEffort: number, perRisk: number) {
    this.perEffort = perEffort;
    this.perRisk = perRisk;
    const unspent = actions.map((action) => this.of(action));
    this.costs = new Float64Array(unspent);
    this.smash = charge(unspent, (index) => actions[index].smashes.length);
    this.reach = DIRECTIONS.map(([x, y], direction) => {
      const along = ({ dx, dy }: Offset): number => x * dx + y * dy;
      this.rates[direction] = charge(unspent, (index) => along(actions[index].move));
      let reach = 0;
      for (const { move, smashes } of actions) {
        for (const cell of smashes) reach = Math.max(reach, along(move) - along(cell));
      }
      return reach;
    });
  }

  of({ effort, chance }: Action): number {
    return Math.floor(this.perEffort * effort + this.perRisk * riskOf(chance / 100));
  }

  /** The least cost of getting this far from a cell after smashing it. */
  travel(dx: number, dy: number): number {
    return this.along(dx > 0 ? 0 : 1, Math.abs(dx)) + this.along(dy > 0 ? 2 : 3, Math.abs(dy));
  }

  /**
   * The least effort of a path that costs at least `cost` and has at most `risk`: whatever its risk
   * cannot account for must be effort. If only risk counts, that is 0 or Infinity.
   */
  leastEffort(cost: number, risk: number): number {
    if (cost === Infinity) return Infinity;
    const rest = this.perRisk === 0 ? cost : cost - this.perRisk * risk;
    return rest > 0 ? rest / this.perEffort : 0;
  }

  private along(direction: number, distance: number): number {
    const beyond = distance - this.reach[direction];
    return beyond > 0 ? beyond * this.rates[direction] : 0;
  }
}

/**
 * The highest whole rate for each unit that every action can pay from its unspent cost. That amount
 * is then taken out of `unspent`.
 */
function charge(unspent: number[], unitsOf: (action: number) => number): number {
  let rate = Infinity;
  for (let action = 0; action < unspent.length; action++) {
    const units = unitsOf(action);
    if (units > 0) rate = Math.min(rate, Math.floor(unspent[action] / units));
  }
  if (rate === Infinity) return 0;
  for (let action = 0; action < unspent.length; action++) {
    unspent[action] -= rate * Math.max(0, unitsOf(action));
  }
  return rate;
}

/** Lagrangian costs are multiplied by this, so that rounding them down loses little. */
const FINE = 256;

/** Above this multiplier, sums of costs would no longer be exact in floating point. */
export const MOST_MULTIPLIER = 1 / FINE;

const plainCostsByRules = new WeakMap<
  readonly Action[],
  { effort: CostFunction; risk: CostFunction }
>();

/**
 * The cost functions of effort alone and of risk alone, which all maps under one rule set share.
 */
export function plainCostsOf(actions: readonly Action[]): {
  effort: CostFunction;
  risk: CostFunction;
} {
  let plainCosts = plainCostsByRules.get(actions);
  if (!plainCosts) {
    plainCosts = { effort: new CostFunction(actions, 1, 0), risk: new CostFunction(actions, 0, 1) };
    plainCostsByRules.set(actions, plainCosts);
  }
  return plainCosts;
}

/** Effort plus `multiplier` times risk. */
export function lagrangianCosts(actions: readonly Action[], multiplier: number): CostFunction {
  return new CostFunction(actions, FINE, FINE * multiplier);
}

/** Rounds a bound on effort up to a whole number, allowing for error in floating point. */
export function wholeEffort(bound: number): number {
  return Math.max(0, Math.ceil(bound - 1e-3));
}
