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
 * A way to price actions: `perEffort * effort + perRisk * risk`, rounded down. It also holds what
 * smashing and travel cost at the least, split so that no part of an action's cost counts twice.
 */
export class Scale {
  // Fields that begin as NaN are stored as floats. Compiled code then suits every later scale.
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
    const unspent = actions.map(({ effort, chance }) =>
      Math.floor(perEffort * effort + perRisk * riskOf(chance / 100)),
    );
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

  /** The least cost of getting this far from a cell after smashing it. */
  travel(dx: number, dy: number): number {
    return this.along(dx > 0 ? 0 : 1, Math.abs(dx)) + this.along(dy > 0 ? 2 : 3, Math.abs(dy));
  }

  /**
   * The least effort of a way that costs at least `cost` and has at most `risk`: what its risk
   * cannot account for is effort. On a scale of risk alone, that is nothing or else Infinity.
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

/** Takes from each action's cost the highest whole price, for each of its units, that all can pay. */
function charge(unspent: number[], unitsOf: (action: number) => number): number {
  let price = Infinity;
  for (let action = 0; action < unspent.length; action++) {
    const units = unitsOf(action);
    if (units > 0) price = Math.min(price, Math.floor(unspent[action] / units));
  }
  if (price === Infinity) return 0;
  for (let action = 0; action < unspent.length; action++) {
    unspent[action] -= price * Math.max(0, unitsOf(action));
  }
  return price;
}

/** Effort counts this many times on a mixed scale, so that rounding costs down loses little. */
const FINE = 256;

/** The most effort that a unit of risk may be priced at, so that costs still add exactly. */
export const MOST_PRICE = 1 / FINE;

const plainScales = new WeakMap<readonly Action[], { effort: Scale; risk: Scale }>();

/** The scales of effort alone and of risk alone, which all maps under the same rules share. */
export function scalesOf(actions: readonly Action[]): { effort: Scale; risk: Scale } {
  let scales = plainScales.get(actions);
  if (!scales) {
    scales = { effort: new Scale(actions, 1, 0), risk: new Scale(actions, 0, 1) };
    plainScales.set(actions, scales);
  }
  return scales;
}

/** The scale on which a unit of risk costs `price` in effort. */
export function mixedScale(actions: readonly Action[], price: number): Scale {
  return new Scale(actions, FINE, FINE * price);
}

/** Rounds a bound on effort up to a whole number, allowing for error in floating point. */
export function wholeEffort(bound: number): number {
  return Math.max(0, Math.ceil(bound - 1e-3));
}
