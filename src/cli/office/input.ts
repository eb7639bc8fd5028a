/** Reads the files that office commands are given. */
import { fromSource, InputError } from "../../base/errors.js";
import { sourceName } from "../../node/files/errors.js";
import { readText } from "../../node/files/read.js";
import { checkFits, inTime } from "../../node/limits.js";
import { openLevelFile } from "../../node/office/level-files.js";
import { puzzleGame } from "../../office/formats/builtin.js";
import type { Case } from "../../office/formats/case.js";
import { bytesToReadRules } from "../../office/formats/footprint.js";
import { parseGame } from "../../office/formats/game/game-file.js";
import type { LevelOptions } from "../../office/formats/level/layout.js";
import { readLevel } from "../../office/formats/level/levels.js";
import { MOST_CHARACTERS } from "../../office/formats/rules-file.js";
import type { Action } from "../../office/rules/action.js";
import type { Game } from "../../office/rules/game.js";
import type { Puzzle } from "../../office/rules/puzzle.js";
import { note } from "../terminal.js";

export interface SharedOptions extends Omit<LevelOptions, "game"> {
  readonly rules?: string;
  readonly json?: boolean;
  readonly timeLimit?: number;
  /** Megabytes for the whole process. */
  readonly memoryLimit?: number;
}

/** Runs a reader within the time limit, with its file's path in front of any error. */
export function reading<T>(path: string, read: () => T): T {
  return inTime(`reading ${sourceName(path)}`, () => fromSource(sourceName(path), read));
}

/** The game in the text of a rules file. Its warnings go to standard error. */
export function gameIn(path: string, text: string): Game {
  // Longer rules are refused as such.
  if (text.length <= MOST_CHARACTERS)
    checkFits(`reading ${sourceName(path)}`, bytesToReadRules(text));
  const game = reading(path, () => parseGame(text));
  for (const warning of game.notes) note(`getaway: ${sourceName(path)}: ${warning}`);
  return game;
}

/** The flags, and the game that `--rules` names. */
export function readLevelOptions<Flags extends SharedOptions>(flags: Flags): Flags & LevelOptions {
  const { rules } = flags;
  return { ...flags, game: rules === undefined ? puzzleGame() : gameIn(rules, readText(rules)) };
}

export function checkOneStandardInput(...paths: (string | undefined)[]): void {
  if (paths.filter((path) => path === "-").length <= 1) return;
  throw new InputError("usage", "only one of the files can come from standard input");
}

export function readPuzzle(path: string, flags: SharedOptions): Puzzle {
  checkOneStandardInput(path, flags.rules);
  const options = readLevelOptions(flags);
  const file = openLevelFile(path);
  return puzzleFrom(path, () => readLevel(file, options), options.game.actions);
}

/** Reads a case with its path in front of any error, and prints its notes. */
export function puzzleFrom(path: string, read: () => Case, actions: readonly Action[]): Puzzle {
  const { map, chance, notes } = reading(path, read);
  for (const text of notes) note(`getaway: ${sourceName(path)}: ${text}`);
  return { map, chance, actions };
}
