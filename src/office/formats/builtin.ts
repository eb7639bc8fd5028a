import type { Action } from "../rules/action.js";
import text from "./builtin.txt?raw";
import { parseRules } from "./rules-file.js";

/** The puzzle's own rules file. */
export const BUILTIN_RULES: string = text;

let actions: readonly Action[] | undefined;

/** The same array on every call. */
export function builtinActions(): readonly Action[] {
  return (actions ??= parseRules(BUILTIN_RULES));
}
