/** A plain `getaway solve` of an editor's file. It is a bundle of its own, to keep the other small. */
import { setLimits } from "../../node/limits.js";
import { openLevelFile } from "../../node/office/level-files.js";
import { puzzleGame } from "../../office/formats/builtin.js";
import { readLevel } from "../../office/formats/level/levels.js";
import { runCommand } from "../exit.js";
import { puzzleFrom } from "../office/input.js";
import { solvePuzzle } from "../office/solve-one.js";
import type { PlainSolve } from "./plain-solve.js";

/** It takes the text, because standard input can be read only once. */
export function run({ path, options }: PlainSolve, text: string): Promise<void> {
  return runCommand("getaway", async () => {
    setLimits(options);
    const game = puzzleGame();
    const file = openLevelFile(path, text);
    const puzzle = puzzleFrom(path, () => readLevel(file, { ...options, game }), game.actions);
    return solvePuzzle(puzzle, options);
  });
}
