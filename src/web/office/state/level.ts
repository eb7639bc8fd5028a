import { fromSource, InputError } from "../../../base/errors.js";
import { BUILTIN_RULES, builtinActions } from "../../../office/formats/builtin.js";
import { type Case, makeCase, parseCase } from "../../../office/formats/case.js";
import type { Puzzle } from "../../../office/rules/puzzle.js";
import { parseRules } from "../../../office/formats/rules-file.js";
import type { Work } from "../../formats/work.js";

/** A puzzle, with the text that its actions came from. */
export interface Level extends Puzzle {
  readonly rules: string;
}

export function rulesOf(rules: string): Pick<Level, "rules" | "actions"> {
  return { rules, actions: rules === BUILTIN_RULES ? builtinActions() : parseRules(rules) };
}

export function levelOf(work: Work): Level {
  const { map, chance } = fromSource("its map", () => parseCase(work.case));
  return { map, chance, ...fromSource("its rules", () => rulesOf(work.rules ?? BUILTIN_RULES)) };
}

export function workOf(level: Level): Work {
  return { case: makeCase(level), rules: level.rules === BUILTIN_RULES ? undefined : level.rules };
}

/** Reads a case, or a bare map, which then gets `fallbackChance`. */
export function readCase(text: string, pad: boolean, fallbackChance: number): Case {
  try {
    return parseCase(text, { pad });
  } catch (error) {
    if (!(error instanceof InputError && error.code === "no-chance")) throw error;
    return parseCase(text, { pad, chance: fallbackChance });
  }
}
