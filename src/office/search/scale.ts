import type { Action } from "../rules/action.js";

/** Units of risk in one unit of -ln(chance). */
const RISK_UNIT = 2 ** 32;

/** A risk summed in floating point is wrong by far less than this part of itself. */
export const ROUNDING = 1e-9;

/** The risk of a chance from 0 to 1, not rounded. */
export function riskOf(chance: number): number {
  return -Math.log(chance) * RISK_UNIT;
}

/**
 * A way to price actions: `perEffort * effort + perRisk * risk`, rounded down. It also holds what
 * smashing and travel cost at the least, split so that no part of an action's cost counts twice.
 */
export interface Scale {
  readonly perEffort: number;
  readonly perRisk: number;
  /** The cost of each action: a whole number. */
  readonly costs: readonly number[];
  /** The least cost of smashing one cell. */
  readonly smash: number;
  /** Travel to either side, up and down, beyond where the feet can be just after a smash. */
  readonly right: Travel;
  readonly left: Travel;
  readonly down: Travel;
  readonly up: Travel;
}

export interface Travel {
  /** How far the feet can be in this direction from a cell that they have just smashed. */
  readonly reach: number;
  /** The least cost of each further cell. */
  readonly rate: number;
}

export function makeScale(actions: readonly Action[], perEffort: number, perRisk: number): Scale {
  const costs = actions.map(({ effort, chance }) =>
    Math.floor(perEffort * effort + perRisk * riskOf(chance / 100)),
  );
  const unspent = [...costs];
  /** The greatest whole price for each unit of `amount` that every action can still pay. */
  const charge = (amount: (action: Action) => number): number => {
    let price = Infinity;
    actions.forEach((action, index) => {
      if (amount(action) > 0) price = Math.min(price, Math.floor(unspent[index] / amount(action)));
    });
    if (price === Infinity) return 0;
    actions.forEach((action, index) => (unspent[index] -= price * Math.max(0, amount(action))));
    return price;
  };
  const travel = (x: number, y: number): Travel => {
    let reach = 0;
    for (const { move, smashes } of actions) {
      for (const { dx, dy } of smashes) {
        reach = Math.max(reach, x * (move.dx - dx) + y * (move.dy - dy));
      }
    }
    return { reach, rate: charge(({ move }) => x * move.dx + y * move.dy) };
  };
  const smash = charge(({ smashes }) => smashes.length);
  const [right, left, down, up] = [travel(1, 0), travel(-1, 0), travel(0, 1), travel(0, -1)];
  return { perEffort, perRisk, costs, smash, right, left, down, up };
}

/** Effort counts this many times on a mixed scale, so that rounding costs down loses little. */
export const FINE = 256;

/** The most effort that a unit of risk may be priced at, so that costs still add exactly. */
export const MOST_PRICE = 1 / FINE;

/**
 * The least effort of a way that costs at least `cost` and has at most `risk`: what its risk cannot
 * account for is effort. On a scale of risk alone, that is nothing or else Infinity.
 */
export function effortWithin({ perEffort, perRisk }: Scale, cost: number, risk: number): number {
  if (cost === Infinity) return Infinity;
  const rest = perRisk === 0 ? cost : cost - perRisk * risk;
  return rest > 0 ? rest / perEffort : 0;
}

/** Rounds a bound on effort up to a whole number, allowing for error in floating point. */
export function wholeEffort(bound: number): number {
  return Math.max(0, Math.ceil(bound - 1e-3));
}
