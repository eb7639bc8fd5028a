/** A line of a rules file that has the form `KEY NAME...: VALUE`. */
import { InputError } from "../../../base/errors.js";
import { quote } from "../../../base/text.js";
import type { Need } from "../../rules/action.js";
import type { CellKind } from "../../rules/cell-kinds.js";
import { type SourceLine, startOf } from "../symbols.js";
import { needOf, needWords } from "./needs.js";

export interface Entry {
  /** In lower case. */
  readonly key: string;
  /** All that stands between the key and the colon. */
  readonly head: string;
  /** The words of the head as they are written, with any quotes. */
  readonly names: readonly string[];
  readonly value: string;
  readonly source: SourceLine;
}

/** Text in quotes. A quote before a space, or before the line's colon, is that character. */
export const QUOTED = String.raw`"(?!:?\s).{0,999}?"(?=[\s,:]|//|$)`;

const WORD = new RegExp(`${QUOTED},?|\\S+`, "g");
const QUOTED_OR_COMMENT = new RegExp(`(${QUOTED})|(?<!:)//.*`, "g");
/** These lines are only a list of names, so their colon comes first, if they have one. */
const LIST = /^\s*(ignore|skip)(?:\s*:|(?=\s|$))(.*)/i;

export function withoutComment(text: string): string {
  return text.replace(QUOTED_OR_COMMENT, "$1").trimEnd();
}

/** Undefined for a line with no colon. */
export function entryOf(source: SourceLine): Entry | undefined {
  const list = LIST.exec(source.text);
  const colon = source.text.lastIndexOf(":");
  if (!list && colon < 0) return undefined;
  const [, key, head] = list ?? /^\s*(\S*)([^]*)/.exec(source.text.slice(0, colon)) ?? [];
  const value = list ? "" : source.text.slice(colon + 1).trim();
  return { key: key.toLowerCase(), head: head.trim(), names: namesIn(head), value, source };
}

/** Spaces part the names, and so do commas. A comma that stands alone is that character. */
function namesIn(head: string): string[] {
  return (head.match(WORD) ?? []).flatMap((word) => {
    if (/^".*",?$/.test(word)) return [word.replace(/,$/, "")];
    return word === "," ? [word] : word.split(",").filter((it) => it !== "");
  });
}

/** The names of an entry in which a comma can be none. */
export function wordsOf({ names }: Entry): string[] {
  return names.filter((name) => name !== ",");
}

export function unquoted(name: string): string {
  return /^".*"$/.test(name) ? name.slice(1, -1) : name;
}

export function faultIn({ source }: Pick<Entry, "source">, message: string): InputError {
  const hint = /^\s*#|^[^:]*:.*\s#/.test(source.text) ? '; a comment begins with "//"' : "";
  return new InputError("bad-header", message + hint, startOf(source));
}

/** A word of an entry, in any letter case, which must be one of the choices. */
export function oneOf<Choice extends string>(
  entry: Entry,
  word: string,
  choices: readonly Choice[],
): Choice {
  const choice = choices.find((it) => it === word.toLowerCase());
  if (choice !== undefined) return choice;
  const found =
    word === "" ? "after the colon" : `in place of ${word === "?" ? "the ?" : quote(word)}`;
  const list = `${choices.length > 1 ? "one of " : ""}${choices.join(", ")}`;
  throw faultIn(entry, `expected ${list} ${found}`);
}

/** The value of an entry that lists kinds. */
export function needIn(entry: Entry, kinds: readonly CellKind[]): Need {
  const choices = needWords(kinds);
  return needOf(entry.value.split(/[\s,]+/).map((word) => oneOf(entry, word, choices)));
}
