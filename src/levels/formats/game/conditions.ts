/** The conditions of a `match` line. */
import { printable, quote } from "../../../base/text.js";
import type { KeyCondition } from "../../rules/game.js";
import { rangeIn } from "../things/patterns.js";
import { type Entry, faultIn, QUOTED, unquoted } from "./entry.js";

const CONDITION = String.raw`("[^"]+"|[^\s=",]+)\s*=\s*(${QUOTED}|[^\s",]+)(?:[\s,]+|$)`;

/** None for `match *`. */
export function conditionsOf(entry: Entry): KeyCondition[] {
  const { head } = entry;
  if (head === "*") return [];
  const conditions: KeyCondition[] = [];
  for (const next = new RegExp(CONDITION, "y"); next.lastIndex < head.length;) {
    const rest = head.slice(next.lastIndex);
    const found = next.exec(head);
    if (!found) {
      const forms = 'KEY=VALUE, such as collides=true or name="Spawn Point"';
      throw faultIn(entry, `expected ${forms}, in place of ${quote(rest)}`);
    }
    const [key, pattern] = found.slice(1).map(unquoted);
    const range = rangeIn(pattern);
    if (range && range[0] > range[1]) {
      throw faultIn(entry, `the range ${quote(pattern)} must begin with its lower end`);
    }
    conditions.push({ key, pattern, range });
  }
  return conditions;
}

/** A key, a value or a name to ignore, as a header writes it. Undefined if no header can. */
export function writeWord(word: string): string | undefined {
  if (/^[\w.*-]+$/.test(word)) return word;
  const isPlain = printable(word) === word && !/["\uFFFD]|^:?\s/.test(word) && word.length < 999;
  return isPlain ? `"${word}"` : undefined;
}
