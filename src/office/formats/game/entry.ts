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
  /** As they are written, with any quotes. */
  readonly names: readonly string[];
  readonly value: string;
  readonly source: SourceLine;
}

/** Undefined for a line with no colon. */
export function entryOf(source: SourceLine): Entry | undefined {
  const colon = source.text.lastIndexOf(":");
  if (colon < 0) return undefined;
  const [key = "", ...names] = source.text.slice(0, colon).match(/"\S.{0,999}?"(?!\S)|\S+/g) ?? [];
  return { key: key.toLowerCase(), names, value: source.text.slice(colon + 1).trim(), source };
}

export function faultIn({ source }: Entry, message: string): InputError {
  return new InputError("bad-header", message, startOf(source));
}

/** A word of an entry, in any letter case, which must be one of the choices. */
export function oneOf<Choice extends string>(
  entry: Entry,
  word: string,
  choices: readonly Choice[],
): Choice {
  const choice = choices.find((it) => it === word.toLowerCase());
  if (choice !== undefined) return choice;
  const found = word === "" ? "after the colon" : `in place of ${quote(word)}`;
  const list = `${choices.length > 1 ? "one of " : ""}${choices.join(", ")}`;
  throw faultIn(entry, `expected ${list} ${found}`);
}

/** The value of an entry that lists kinds. */
export function needIn(entry: Entry, kinds: readonly CellKind[]): Need {
  const choices = needWords(kinds);
  return needOf(entry.value.split(/[\s,]+/).map((word) => oneOf(entry, word, choices)));
}
