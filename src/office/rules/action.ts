export type Posture = "standing" | "crouching";

/** Open is empty, ladder or smashed. Blocked is solid, or smashable and still whole. */
export type Need = "open" | "blocked" | "ladder" | "smashable";

/** A distance from the feet before the action, in the map's directions: `dy` grows downward. */
export interface Offset {
  readonly dx: number;
  readonly dy: number;
}

export interface Condition extends Offset {
  readonly need: Need;
}

/** One line of a plan. A mirrored rule gives two actions. */
export interface Action {
  readonly name: string;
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
}
