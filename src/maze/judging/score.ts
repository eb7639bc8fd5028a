/** The original's judge, for a run of any size: enough escapes, within one limit on all its moves. */
import { SETS } from "../rules/sets.js";
import type { Run } from "./run.js";
import type { Totals } from "./statistics.js";

export interface Figures {
  readonly escapes: number;
  readonly moves: number;
}

/** What the run's set requires, in proportion to the run's mazes. */
export function figuresFor({ set, mazes }: Run): Figures {
  const whole = SETS[set];
  return {
    escapes: Math.ceil((whole.escapes * mazes) / whole.mazes),
    moves: Math.floor((whole.moves * mazes) / whole.mazes),
  };
}

/** The moves that count. A broken game costs as many as an endless one, so crashing never saves any. */
export function chargedMoves({ maxMoves }: Run, { moves, broken }: Totals): number {
  return moves + broken * maxMoves;
}

export function passes(run: Run, totals: Totals): boolean {
  const { escapes, moves } = figuresFor(run);
  const isWhole = totals.mazes === run.mazes && chargedMoves(run, totals) <= moves;
  return isWhole && totals.escaped >= escapes;
}

/**
 * The escapes that earn points: those made within the move limit, and for an agent that fails, fewer
 * than any that passes. Stored grades may have been played on past the limit, and count in proportion.
 */
export function scoreOf(run: Run, totals: Totals): number {
  if (passes(run, totals)) return totals.escaped;
  const { escapes, moves } = figuresFor(run);
  return Math.min(escapes - 1, Math.round(totals.escaped * Math.min(1, moves / totals.moves)));
}
