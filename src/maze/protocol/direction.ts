/** North, east, south, west: the order of a sight line. */
export type Direction = 0 | 1 | 2 | 3;

export const DIRECTIONS: readonly Direction[] = [0, 1, 2, 3];

/** Each direction's letter in a reply. */
export const LETTERS = "NESW";

export function opposite(direction: Direction): Direction {
  return (direction ^ 2) as Direction;
}

/** A square's position. Rows grow southward and columns eastward. */
export interface Point {
  readonly row: number;
  readonly column: number;
}
