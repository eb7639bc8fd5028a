/** What is true of a task as a whole. A search, bound or shortcut is used only where all that it assumes is. */
import { FALSE, FLIPS, type Mode, RAISES, TAKES, TRUE } from "./literal.js";

export type Trait =
  /** No variable that is true ever becomes false, so no change lies on a cycle. */
  | "monotone"
  /** The feet move only by their actions' offsets, and a variable changes only within an action's reach. */
  | "local"
  /** Some variables must be true at the end: the level has coins. A goal cell is no such variable. */
  | "goals"
  /** Any way to the end is a plan. */
  | "no goals"
  /** No edge reads a goal variable. So to take one opens no way, and shuts none. */
  | "inert goals"
  /** It has `Keys`. */
  | "keys";

/** How the edges of a task use the variables of one kind. */
export interface VariableKind {
  readonly modes: readonly Mode[];
  readonly isGoal: boolean;
  readonly isLocal: boolean;
}

export const SMASHABLE_CELL: VariableKind = {
  modes: [FALSE, TRUE, RAISES],
  isGoal: false,
  isLocal: true,
};
export const COIN: VariableKind = { modes: [TAKES], isGoal: true, isLocal: true };
export const KEY: VariableKind = {
  modes: [FALSE, TRUE, RAISES, TAKES, FLIPS],
  isGoal: false,
  isLocal: false,
};

const NEVER_LOWER: readonly Mode[] = [FALSE, TRUE, RAISES, TAKES];

export function traitsOf(kinds: readonly VariableKind[], hasLinks: boolean): Trait[] {
  const goals = kinds.filter(({ isGoal }) => isGoal);
  const holding: Record<Trait, boolean> = {
    monotone: kinds.every(({ modes }) => modes.every((mode) => NEVER_LOWER.includes(mode))),
    keys: kinds.includes(KEY),
    local: !hasLinks && kinds.every(({ isLocal }) => isLocal),
    goals: goals.length > 0,
    "no goals": goals.length === 0,
    "inert goals": goals.every(({ modes }) => modes.every((mode) => mode === TAKES)),
  };
  return (Object.keys(holding) as Trait[]).filter((trait) => holding[trait]);
}
