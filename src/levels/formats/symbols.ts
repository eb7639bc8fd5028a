/** What the readers of maps, rules and answers share. */
import type { Place } from "../../base/errors.js";
import { quote } from "../../base/text.js";

/** A line of a file, and its number there. */
export interface SourceLine {
  readonly text: string;
  readonly line: number;
}

/** Where the text of a line begins. */
export function startOf({ text, line }: SourceLine): Required<Place> {
  return { line, column: Math.max(0, text.search(/\S/)) + 1 };
}

/** Web pages and word processors put these where a space was typed. */
export const NO_BREAK_SPACES = "\u00a0\u2007\u202f";

const ANY_NO_BREAK_SPACE = new RegExp(`[${NO_BREAK_SPACES}]`, "g");

export function plainSpaces(text: string): string {
  return text.replace(ANY_NO_BREAK_SPACE, " ");
}

/** Whether a line opens or closes a Markdown code block. */
export function isFence(line: string): boolean {
  return /^\s*(```|~~~)/.test(line);
}

/** Whether a line holds nothing to read: it is blank, or a fence. */
export function isFiller(line: string): boolean {
  return line.trim() === "" || isFence(line);
}

/** Names the character at an index, for a message about one that does not belong. */
export function describeSymbol(text: string, index: number): string {
  const code = text.codePointAt(index) ?? 0;
  if (code === 9) return "a tab (use spaces)";
  if (code === 0) return "a NUL byte (save the file as UTF-8)";
  if (code === 0xfffd) return "a byte that is not UTF-8 (save the file as UTF-8)";
  const number = code < 0x7f ? "" : ` (U+${code.toString(16).toUpperCase().padStart(4, "0")})`;
  return `unknown symbol ${quote(String.fromCodePoint(code))}${number}`;
}
