/** `getaway test --fuzz`: prints and saves the first case that a solver fails. */
import { InputError, misuse } from "../../base/errors.js";
import { printable, splitLines } from "../../base/text.js";
import { checkReplaceable } from "../../system/files/overwrite.js";
import { writeText } from "../../system/files/write.js";
import type { SmallCase } from "../../levels/fuzz/cases.js";
import { fuzz, rightAnswer, type Solver, type Trial } from "../../levels/fuzz/fuzz.js";
import type { Game } from "../../levels/rules/game.js";
import { EXIT } from "../exit.js";
import { colorsFor, note, printJson, printLines } from "../terminal.js";
import type { SharedOptions } from "./input.js";
import { ProgressLine } from "./progress-line.js";

export interface FuzzFlags extends SharedOptions {
  readonly seed?: number;
  readonly save?: string;
}

export const DEFAULT_SEED = 1;

/** Each condition of a picture has a mutant, which holds all the others. */
const MOST_CONDITIONS = 500;
const MOST_LINES_SHOWN = 40;
const MOST_COLUMNS_SHOWN = 200;

export async function runFuzz(
  count: number,
  game: Game,
  solver: Solver,
  { seed = DEFAULT_SEED, chance, save, json }: FuzzFlags,
): Promise<void> {
  const checkSave = (path: string): void => checkReplaceable(path, "empty", () => false);
  if (save !== undefined) checkSave(save);
  if (game.physics) misuse("--fuzz draws maps for a game's pictures, so it takes no platformer");
  if (game.actions.some(({ conditions }) => conditions.length > MOST_CONDITIONS)) {
    const message = `a rule is over the limit for --fuzz of ${MOST_CONDITIONS} cells in a picture`;
    throw new InputError("too-large", message);
  }
  const progress = new ProgressLine("testing");
  const cases: (Pick<Trial, "passed" | "message" | "seconds"> & { name: string })[] = [];
  const onTrial = ({ passed, message, seconds }: Trial): void => {
    cases.push({ name: `seed ${seed}, case ${cases.length + 1}`, passed, message, seconds });
    progress.show(passed ? `${cases.length} of ${count} passed` : "shrinking a failure");
  };
  const failure = await fuzz(game, solver, { count, seed, chance, onTrial }).finally(() =>
    progress.clear(),
  );
  const failed = failure ? 1 : 0;
  const passed = cases.length - failed;
  if (failure) process.exitCode = EXIT.checkFailed;
  if (json) {
    printJson({ version: 1, passed, failed, cases, shrunk: failure ? recordOf(failure) : null });
  } else {
    const shown = failure ? describe(cases[passed].name, failure) : [];
    printLines([...shown, `${passed} passed, ${failed} failed`]);
  }
  if (!failure || save === undefined) return;
  checkSave(save);
  writeText(save, textOf(failure.smallCase));
  note(`getaway: saved the case as ${printable(save)}`);
}

function textOf({ chance, rows }: SmallCase): string {
  return `${[chance, ...rows].join("\n")}\n`;
}

/** Its first keys make it a line for `--cases` and for `solve --batch`. */
function recordOf({ smallCase, output, message }: Trial): object {
  const { chance, rows, best } = smallCase;
  const effort = best?.effort ?? null;
  return { chance, map: rows, effort, answer: rightAnswer(smallCase), output, message };
}

function describe(name: string, { smallCase, output, message }: Trial): string[] {
  const { width, height } = smallCase.map;
  return [
    `${colorsFor(process.stdout).red("FAIL")}  ${name}: ${message}`,
    "",
    ...block(`The case, shrunk to ${width}x${height}:`, textOf(smallCase)),
    ...block("The solver's answer:", output.trim() === "" ? "(nothing)" : output),
    ...block("A right answer:", rightAnswer(smallCase)),
  ];
}

/** Indented by four spaces, which the reader of cases drops, so a case can be pasted as it is. */
function block(title: string, text: string): string[] {
  const lines = splitLines(text.slice(0, (MOST_LINES_SHOWN + 1) * MOST_COLUMNS_SHOWN));
  const shown = lines.slice(0, MOST_LINES_SHOWN).map((it) => it.slice(0, MOST_COLUMNS_SHOWN));
  if (lines.length > shown.length) shown.push("...");
  return [title, ...shown.map((line) => `    ${printable(line)}`), ""];
}
