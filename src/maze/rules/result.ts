import type { Game } from "./game.js";

/** `playing` means that the game was stopped; `broken`, that the agent broke the protocol. */
export const ENDINGS = ["escaped", "eaten", "playing", "broken"] as const;

export interface Result {
  readonly outcome: (typeof ENDINGS)[number];
  readonly moves: number;
  /** For a broken game: the move, its sight line, and what the agent did. */
  readonly fault?: string;
}

export function resultOf({ outcome, moves }: Game, fault?: string): Result {
  return fault === undefined ? { outcome, moves } : { outcome: "broken", moves, fault };
}
