import { fromSource, InputError } from "../base/errors.js";
import { isRecord } from "../base/values.js";
import { runSearch, runSearchAsync } from "./budget.js";
import { checkOptions, type SolveOptions } from "./options.js";
import { parseGame, puzzleGame } from "./formats/game/game-file.js";
import type { CaseInput } from "./formats/case.js";
import { readLevel } from "./formats/level/levels.js";
import { pathsOf, withPlaces } from "./formats/level/places.js";
import { parseTextLevel } from "./formats/level/text-level.js";
import { fromMidgame, notesByLevel } from "./midgame.js";
import { parseLeastChance } from "./rules/chance.js";
import type { Game } from "./rules/game.js";
import type { Puzzle } from "./rules/puzzle.js";
import { type Solution, solutionOf } from "./solution.js";
import { hintJob } from "./solver-jobs.js";

/** A level at one moment of a game. It is plain data that never changes. Its fields are not public. */
export type Level = Puzzle;

export type LevelInput = CaseInput | Level;

/** The options that say how to read a level, which come too late for one that is loaded. */
const READING = ["rules", "level", "start", "goal", "pad", "delimiter", "readFile"] as const;

export function isLevel(value: unknown): value is Level {
  if (!isRecord(value) || !isRecord(value.map)) return false;
  return ArrayBuffer.isView(value.map.cells) && Array.isArray(value.actions);
}

export function gameOf({ rules }: Pick<SolveOptions, "rules">): Game {
  return rules === undefined ? puzzleGame() : fromSource("rules", () => parseGame(rules));
}

export function puzzleOf(input: LevelInput, options: SolveOptions): Puzzle {
  checkOptions(options);
  return fromMidgame(isLevel(input) ? reuse(input, options) : read(input, options), options);
}

function reuse(level: Level, options: SolveOptions): Puzzle {
  const late = READING.find((name) => options[name] !== undefined);
  if (late)
    throw new InputError("bad-option", `the level is loaded already; give ${late} to loadLevel`);
  const { chance } = options;
  if (chance === undefined || parseLeastChance(chance) === level.chance) return level;
  const other = { ...level, chance: parseLeastChance(chance) };
  const game = notesByLevel.get(level)?.game;
  if (game) notesByLevel.set(other, { game });
  return other;
}

function read(input: CaseInput, options: SolveOptions): Puzzle {
  const game = gameOf(options);
  const { map, chance } =
    typeof input === "string"
      ? readLevel({ name: "", text: input, readFile: options.readFile }, { ...options, game })
      : parseTextLevel(input, withPlaces({ ...options, game }, pathsOf(options.level ?? "")));
  return { map, chance, actions: game.actions };
}

/** Finds a plan of least effort whose chance is at least P. Bad input throws an `InputError`. */
export function solve(input: LevelInput, options: SolveOptions = {}): Solution {
  return solutionOf(runSearch(hintJob(puzzleOf(input, options), options.onProgress), options));
}

/** As `solve`, without blocking the event loop. An abort resolves with the status `unknown`. */
export async function solveAsync(input: LevelInput, options: SolveOptions = {}): Promise<Solution> {
  return solutionOf(
    await runSearchAsync(hintJob(puzzleOf(input, options), options.onProgress), options),
  );
}
