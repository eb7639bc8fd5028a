/** Reads the files that office commands are given. */
import { dirname, resolve } from "node:path";
import { misuse } from "../../base/errors.js";
import { reading, sourceName } from "../../system/files/errors.js";
import { readParsed } from "../../system/files/read.js";
import { parseGame, puzzleGame } from "../../levels/formats/game/game-file.js";
import type { LevelOptions } from "../../levels/formats/level/layout.js";
import { readLevel } from "../../levels/formats/level/levels.js";
import type { Puzzle } from "../../levels/rules/puzzle.js";
import { note } from "../terminal.js";
import { openLevel, statsOf } from "./files/level-folders.js";
import { rulesAtOrAbove } from "./files/rules-file.js";

export interface SharedOptions extends Omit<LevelOptions, "game" | "retouch"> {
  readonly rules?: string;
  readonly json?: boolean;
  readonly timeLimit?: number;
  /** Megabytes for the whole process. */
  readonly memoryLimit?: number;
}

/** The flags, and the game that `--rules` names. */
export function readLevelOptions<Flags extends SharedOptions>(flags: Flags): Flags & LevelOptions {
  const { rules } = flags;
  return { ...flags, game: rules === undefined ? puzzleGame() : readParsed(rules, parseGame) };
}

export function checkOneStandardInput(...paths: (string | undefined)[]): void {
  if (paths.filter((path) => path === "-").length <= 1) return;
  misuse("only one of the files can come from standard input");
}

export function readPuzzle(path: string, flags: SharedOptions): Puzzle {
  checkOneStandardInput(path, flags.rules);
  const folder = statsOf(path)?.isDirectory() ? path : dirname(path);
  const rules = flags.rules ?? (path === "-" ? undefined : rulesAtOrAbove(resolve(folder)));
  const options = readLevelOptions({ ...flags, rules });
  const file = openLevel(path, { path: rules, game: options.game });
  const { map, chance, notes } = reading(path, () => readLevel(file, options));
  for (const text of notes) note(`getaway: ${sourceName(path)}: ${text}`);
  return { map, chance, actions: options.game.actions };
}
