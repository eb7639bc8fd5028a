export type Posture = "standing" | "crouching";

/**
 * What an action asks of a cell. Each kind of cell lists the needs that it meets. The puzzle's are
 * "open", "blocked", "ladder" and "smashable", and a game may name more.
 */
export type Need = string;

/** A distance from the feet before the action, in the map's directions: `dy` grows downward. */
export interface Offset {
  readonly dx: number;
  readonly dy: number;
}

export interface Condition extends Offset {
  readonly need: Need;
}

/**
 * One line of a plan. A mirrored rule gives two actions. An action with several pictures is several
 * of these, next to each other in the list, which differ only in their conditions.
 */
export interface Action {
  readonly name: string;
  /** The name of the rule, if it gives actions that are not just its name with a side, as a jump does. */
  readonly family?: string;
  readonly effort: number;
  /** A whole percentage from 1 to 100. */
  readonly chance: number;
  readonly from: Posture;
  readonly to: Posture;
  /** Where the feet go. */
  readonly move: Offset;
  /** At most one for each cell. */
  readonly conditions: readonly Condition[];
  /** Each of these also has the condition `smashable`. */
  readonly smashes: readonly Offset[];
  /** The name of an item that the hero must hold, or of a switch that must be on. */
  readonly needs?: string;
  /** For `Unlock`, `Press` and `Enter`: what they use, and on which side of the feet if they name one. */
  readonly uses?: { readonly sort: "lock" | "switch" | "link"; readonly at?: Offset };
}
