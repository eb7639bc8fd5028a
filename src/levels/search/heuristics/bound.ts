import type { Labels } from "../engines/regression/labels.js";

/**
 * An admissible heuristic for regression search. A label is the tail of a plan, so a bound estimates
 * the missing head: the way from the start to the label's place, ending with its subgoals met.
 *
 * It must never overestimate, or a cheapest plan could be discarded. Each bound is admissible because
 * it solves a relaxation of that problem, and its class gives the argument in full:
 *
 * - `SmashTravelBound` ignores walls after a cell is first reachable, and adds smashing to travel
 *   under a cost partition, so no part of an action's cost counts twice.
 * - `SmashOrderBound` makes all travel between smashes free, and finds their best order exactly.
 * - `PairBound` asks only that each pair of the place and the subgoals can hold.
 * - `LagrangianBound` replaces the limit on risk by a penalty, which no plan within the limit pays.
 *
 * The greater of two admissible bounds is admissible. Their sum is not.
 */
export interface Bound {
  /** Infinity proves that the label has no head. */
  estimate(labels: Labels, label: number): number;
}
