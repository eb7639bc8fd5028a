import { readText } from "../../node/files/read.js";
import { setLimits } from "../../node/limits.js";
import { checkReadable } from "../../node/office/level-files.js";
import { builtinActions } from "../../office/formats/builtin.js";
import { parseCase } from "../../office/formats/case.js";
import { isEditorFile } from "../../office/formats/level/level-file.js";
import { runCommand } from "../exit.js";
import { puzzleFrom } from "../office/input.js";
import { solvePuzzle } from "../office/solve-one.js";
import type { PlainSolve } from "./plain-solve.js";

export function run({ path, options }: PlainSolve): Promise<void> {
  return runCommand("getaway", async () => {
    setLimits(options);
    const text = readText(path);
    if (isEditorFile({ name: path, text })) {
      return (await import("./solve-level.js")).run({ path, options }, text);
    }
    checkReadable({ name: path, text });
    const puzzle = puzzleFrom(path, () => parseCase(text, options), builtinActions());
    return solvePuzzle(puzzle, options);
  });
}
