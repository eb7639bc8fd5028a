/** The library's options. They may come from plain JavaScript, so their types are checked. */
import { InputError } from "../base/errors.js";
import { isRecord } from "../base/values.js";
import type { Budget } from "./budget.js";
import { isCell } from "./formats/cell.js";
import type { LevelOptions } from "./formats/level/layout.js";
import type { LevelFile } from "./formats/level/level-file.js";
import type { Progress } from "./solution.js";

export interface SolveOptions
  extends Omit<LevelOptions, "game">, Pick<LevelFile, "readFile">, Budget {
  /** The text of a rules file, to use in place of the built-in rules. */
  readonly rules?: string;
  /** Called some 40 times a second during the search, and once at its end. */
  readonly onProgress?: (progress: Progress) => void;
}

export interface VerifyOptions extends SolveOptions {
  /** Only replay the plan. Do not ask the solver whether it is the least, or truly hopeless. */
  readonly legalOnly?: boolean;
}

type Kind = readonly [description: string, fits: (value: unknown) => boolean];

const SWITCH: Kind = ["true or false", (value) => typeof value === "boolean"];
const LIMIT: Kind = ["a number of 0 or more", (value) => typeof value === "number" && value >= 0];

/** `chance` is checked where it is read, as the P of a file is. */
const KINDS: Readonly<Record<Exclude<keyof VerifyOptions, "chance">, Kind>> = {
  pad: SWITCH,
  legalOnly: SWITCH,
  timeLimit: LIMIT,
  memoryLimit: LIMIT,
  delimiter: ["a string", (value) => typeof value === "string"],
  rules: ["the text of a rules file", (value) => typeof value === "string"],
  level: ["the name of a level", (value) => typeof value === "string"],
  start: ["a column and a row from 1, such as [3, 12]", isCell],
  goal: [
    "a list of cells, such as [[3, 12]]",
    (value) => Array.isArray(value) && value.every(isCell),
  ],
  readFile: ["a function", (value) => typeof value === "function"],
  signal: ["an AbortSignal", (value) => isRecord(value) && typeof value.aborted === "boolean"],
  onProgress: ["a function", (value) => typeof value === "function"],
};

export function checkOptions(options: unknown): void {
  if (!isRecord(options)) {
    throw new InputError("bad-option", "the options must be an object, such as { chance: 50 }");
  }
  for (const [name, [description, fits]] of Object.entries(KINDS)) {
    if (options[name] === undefined || fits(options[name])) continue;
    throw new InputError("bad-option", `${name} must be ${description}`);
  }
}
