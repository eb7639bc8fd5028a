/**
 * A literal is what an edge or a label says about one smashable cell, packed into an integer: the
 * cell's fact in the high bits and a mode in the low two. Sorting literals sorts them by cell.
 */

/** The cell must not have been smashed. */
export const WHOLE = 0;
/** The cell must have been smashed. */
export const OPEN = 1;
/** The cell must be whole, and this edge smashes it. Only edges have this mode. */
export const SMASHES = 2;

export type Mode = typeof WHOLE | typeof OPEN | typeof SMASHES;

export function literalOf(cell: number, mode: Mode): number {
  return 4 * cell + mode;
}

export function cellOf(literal: number): number {
  return literal >> 2;
}

export function needsOpen(literal: number): boolean {
  return (literal & 3) === OPEN;
}

export function smashes(literal: number): boolean {
  return (literal & 3) === SMASHES;
}

/** What must hold just before an edge with this literal: a cell that it smashes must be whole. */
export function preconditionOf(literal: number): number {
  return literal & ~SMASHES;
}
