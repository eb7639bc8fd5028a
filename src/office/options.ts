/** The library's options. They may come from plain JavaScript, so their types are checked. */
import { InputError } from "../base/errors.js";
import { nearest } from "../base/nearest.js";
import { quote } from "../base/text.js";
import { isRecord } from "../base/values.js";
import type { Budget } from "./budget.js";
import type { Demands } from "./check/findings.js";
import { isCell } from "./formats/cell.js";
import type { LevelOptions } from "./formats/level/layout.js";
import type { LevelFile } from "./formats/level/level-file.js";
import type { Midgame } from "./midgame.js";
import type { Progress } from "./solution.js";

export interface LoadOptions
  extends Omit<LevelOptions, "game">, Pick<LevelFile, "readFile">, Midgame {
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

export function isNames(plan: unknown): plan is string[] {
  const isName = (name: unknown): boolean => typeof name === "string" && /^.+$/.test(name);
  return Array.isArray(plan) && Array.from(plan).every(isName);
}

type Kind = readonly [description: string, fits: (value: unknown) => boolean];

const SWITCH: Kind = ["true or false", (value) => typeof value === "boolean"];
const NAMES: Kind = ["a list of action names", isNames];
const LIMIT: Kind = ["a number of 0 or more", (value) => typeof value === "number" && value >= 0];

/** `chance` is checked where it is read, as the P of a file is. */
const KINDS: Readonly<Record<Exclude<keyof VerifyOptions | keyof CheckOptions, "chance">, Kind>> = {
  pad: SWITCH,
  legalOnly: SWITCH,
  softlocks: SWITCH,
  after: NAMES,
  forbid: NAMES,
  require: NAMES,
  baseline: [
    "a whole number of 0 or more",
    (value) => Number.isInteger(value) && Number(value) >= 0,
  ],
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
  const known = ["chance", ...Object.keys(KINDS)];
  const stranger = Object.keys(options).find((name) => !known.includes(name));
  if (stranger !== undefined) {
    const near = nearest(stranger, known);
    const help = near ? `did you mean ${quote(near)}?` : `the options are ${known.join(", ")}`;
    throw new InputError("bad-option", `there is no option ${quote(stranger)}; ${help}`);
  }
  for (const [name, [description, fits]] of Object.entries(KINDS)) {
    if (options[name] === undefined || fits(options[name])) continue;
    throw new InputError("bad-option", `${name} must be ${description}`);
  }
}
