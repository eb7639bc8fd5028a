import type { Action } from "../rules/action.js";
import type { Game } from "../rules/game.js";
import { PUZZLE_SETTING } from "../rules/map.js";
import text from "./builtin.txt?raw";
import { parseRules } from "./rules-file.js";

/** The puzzle's own rules file. */
export const BUILTIN_RULES: string = text;

let actions: readonly Action[] | undefined;

/** The same array on every call. */
export function builtinActions(): readonly Action[] {
  return (actions ??= parseRules(BUILTIN_RULES));
}

/** The puzzle as a game, with its own actions or with those of a rules file of version 1. */
export function puzzleGame(own = builtinActions(), notes: readonly string[] = []): Game {
  const { kinds, posture, softlocks } = PUZZLE_SETTING;
  return {
    version: 1,
    actions: own,
    kinds,
    edges: {},
    posture,
    softlocks,
    tiles: new Map(),
    matches: [],
    ignored: [],
    places: [],
    declaresGoal: false,
    skipped: [],
    notes,
  };
}
