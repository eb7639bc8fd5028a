/**
 * A literal is what an edge or a label says about one variable, packed into an integer: the variable's
 * fact in the high bits and a mode in the low three. Sorting literals sorts them by variable.
 *
 * Every variable starts as false, but for those of `Keys`. A smashable cell is true once it is smashed, and a coin once it is taken.
 */

/** It must be false. */
export const FALSE = 0;
/** It must be true. */
export const TRUE = 1;
/** It must be false, and the edge makes it true. */
export const RAISES = 2;
/** The edge makes it true, whatever it was. */
export const TAKES = 3;
/** The edge makes it true if it was false, and false if it was true. `takes` and `sets` hold of it too. */
export const FLIPS = 7;

export type Mode = typeof FALSE | typeof TRUE | typeof RAISES | typeof TAKES | typeof FLIPS;

export function literalOf(variable: number, mode: Mode): number {
  return 8 * variable + mode;
}

export function variableOf(literal: number): number {
  return literal >> 3;
}

export function needsFalse(literal: number): boolean {
  return (literal & 1) === 0;
}

export function needsTrue(literal: number): boolean {
  return (literal & 3) === TRUE;
}

export function raises(literal: number): boolean {
  return (literal & 3) === RAISES;
}

export function takes(literal: number): boolean {
  return (literal & 3) === TAKES;
}

export function flips(literal: number): boolean {
  return (literal & 7) === FLIPS;
}

/** Whether it raises or takes its variable. */
export function sets(literal: number): boolean {
  return (literal & 2) !== 0;
}

/** Whether an edge with this literal can be taken while its variable has a value. */
export function holds(literal: number, value: boolean): boolean {
  return value ? !needsFalse(literal) : !needsTrue(literal);
}

/** What must hold just before an edge with a literal that does not take. */
export function preconditionOf(literal: number): number {
  return literal & 1 ? literal : literal & ~RAISES;
}
