/** The library's options. They may come from plain JavaScript, so their types are checked. */
import * as v from "valibot";
import { InputError } from "../base/errors.js";
import { nearest } from "../base/nearest.js";
import { quote } from "../base/text.js";
import type { Budget } from "./budget.js";
import type { Demands } from "./check/findings.js";
import { isCell } from "./formats/cell.js";
import type { LevelOptions } from "./formats/level/layout.js";
import type { LevelFile } from "./formats/level/level-file.js";
import type { Midgame } from "./midgame.js";
import type { Progress } from "./solution.js";

export interface LoadOptions
  extends Omit<LevelOptions, "game" | "retouch">, Pick<LevelFile, "readFile">, Midgame {
  /** The text of a rules file, to use in place of the built-in rules. */
  readonly rules?: string;
}

export interface SolveOptions extends LoadOptions, Budget {
  /** Called some 40 times a second during the search, and once at its end. */
  readonly onProgress?: (progress: Progress) => void;
}

export interface VerifyOptions extends SolveOptions {
  /** Only replay the plan. Do not ask the solver whether it is the least, or truly hopeless. */
  readonly legalOnly?: boolean;
}

export interface CheckOptions extends SolveOptions, Demands {
  /** The least effort that the level must have. */
  readonly baseline?: number;
}

export const MOST_MARGIN = 90;

const NAMES = v.array(v.pipe(v.string(), v.regex(/^.+$/)));
const LIMIT = v.pipe(v.number(), v.minValue(0));
const CELL = v.custom(isCell);

/** Each option, with what it must be. */
const OPTIONS: Record<keyof VerifyOptions | keyof CheckOptions, [v.GenericSchema, string]> = {
  chance: [v.unknown(), "checked where it is read, as the P of a file is"],
  pad: [v.boolean(), "true or false"],
  legalOnly: [v.boolean(), "true or false"],
  softlocks: [v.boolean(), "true or false"],
  after: [NAMES, "a list of action names"],
  forbid: [NAMES, "a list of action names"],
  require: [NAMES, "a list of action names"],
  margin: [v.pipe(LIMIT, v.maxValue(MOST_MARGIN)), `a percentage from 0 to ${MOST_MARGIN}`],
  baseline: [v.pipe(LIMIT, v.integer()), "a whole number of 0 or more"],
  timeLimit: [LIMIT, "a number of 0 or more"],
  memoryLimit: [LIMIT, "a number of 0 or more"],
  delimiter: [v.string(), "a string"],
  rules: [v.string(), "the text of a rules file"],
  level: [v.string(), "the name of a level"],
  start: [CELL, "a column and a row from 1, such as [3, 12]"],
  goal: [v.array(CELL), "a list of cells, such as [[3, 12]]"],
  readFile: [v.function(), "a function"],
  signal: [v.object({ aborted: v.boolean() }), "an AbortSignal"],
  onProgress: [v.function(), "a function"],
};

export function isNames(plan: unknown): plan is string[] {
  return v.is(NAMES, plan);
}

export function checkOptions(options: unknown): void {
  if (typeof options !== "object" || options === null || Array.isArray(options))
    throw new InputError("bad-option", "the options must be an object, such as { chance: 50 }");
  for (const [name, value] of Object.entries(options)) {
    if (!Object.hasOwn(OPTIONS, name)) {
      const near = nearest(name, Object.keys(OPTIONS));
      const help = near
        ? `did you mean ${quote(near)}?`
        : `the options are ${Object.keys(OPTIONS).join(", ")}`;
      throw new InputError("bad-option", `there is no option ${quote(name)}; ${help}`);
    }
    const [schema, expected] = OPTIONS[name as keyof typeof OPTIONS];
    if (!v.is(v.optional(schema), value))
      throw new InputError("bad-option", `${name} must be ${expected}`);
  }
}
