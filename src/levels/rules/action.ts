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

/** A cell of the map, counted from 0 at the top left: `y` grows downward. */
export interface Point {
  readonly x: number;
  readonly y: number;
}

/** Where the feet are. */
export interface Spot extends Point {
  /** In a platformer, how a hero who does not stand is held there. */
  readonly perch?: number;
}

/** A coin, an item, a goal or a cell beyond an exit, with the frame of a flight in which the body meets it. */
export interface Touch extends Point {
  readonly frame: number;
}

/** What a platformer's move has besides an action's fields. It belongs to one place of one level. */
export interface Flight {
  readonly from: Spot;
  /** The names of the game's actions that it uses, and the items that those need. */
  readonly skills: readonly string[];
  readonly needs: readonly string[];
  /** In order. What the body touches where it lands may be left out. */
  readonly touches: readonly Touch[];
  /** If not, the hero dies, unless the level has ended on the way. */
  readonly lands: boolean;
  /** That of the feet afterwards. */
  readonly perch?: number;
  /** Which of its ledge's flights it is. A step from cell to cell has -1. */
  readonly index: number;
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
  /** For a platformer's `Jump` and the like, which is no step of a plan, but allows the moves that use it. */
  readonly isSkill?: true;
  readonly flight?: Flight;
}
