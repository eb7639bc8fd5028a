/** Reads the files that office commands are given. */
import { fromSource, InputError } from "../../base/errors.js";
import { sourceName } from "../../node/files/errors.js";
import { readText } from "../../node/files/read.js";
import type { Action } from "../../office/rules/action.js";
import { builtinActions } from "../../office/formats/builtin.js";
import { type CaseOptions, parseCase } from "../../office/formats/case.js";
import type { Puzzle } from "../../office/rules/puzzle.js";
import { parseRules } from "../../office/formats/rules-file.js";
import { note } from "../terminal.js";

export interface SharedOptions extends CaseOptions {
  readonly rules?: string;
  readonly json?: boolean;
  readonly timeLimit?: number;
  /** Megabytes for the whole process. */
  readonly memoryLimit?: number;
}

export function readActions({ rules }: SharedOptions): readonly Action[] {
  if (rules === undefined) return builtinActions();
  const text = readText(rules);
  return fromSource(sourceName(rules), () => parseRules(text));
}

export function checkOneStandardInput(...paths: (string | undefined)[]): void {
  if (paths.filter((path) => path === "-").length <= 1) return;
  throw new InputError("usage", "only one of the files can come from standard input");
}

export function readPuzzle(path: string, options: SharedOptions): Puzzle {
  checkOneStandardInput(path, options.rules);
  const actions = readActions(options);
  const text = readText(path);
  const { map, chance, notes } = fromSource(sourceName(path), () => parseCase(text, options));
  for (const text of notes) note(`getaway: ${sourceName(path)}: ${text}`);
  return { map, chance, actions };
}
