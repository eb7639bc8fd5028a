/** Warns of options that a library function ignores, which are most often typing slips. */
import { quote } from "./text.js";

const warned = new Set<string>();

/** Warns once for each key that is not known, and suggests the nearest that is. */
export function warnOfUnknownKeys(options: object, known: readonly string[]): void {
  for (const key of Object.keys(options)) {
    if (known.includes(key) || warned.has(key)) continue;
    warned.add(key);
    const near = nearest(key, known);
    const help = near ? `did you mean ${quote(near)}?` : `the options are ${known.join(", ")}`;
    console.warn(`getaway: the unknown option ${quote(key)} is ignored; ${help}`);
  }
}

/** The name that the fewest edits make of a word, if those change at most half of it. */
function nearest(word: string, names: readonly string[]): string | undefined {
  const distances = names.map((name) => editDistance(word.toLowerCase(), name.toLowerCase()));
  const least = Math.min(...distances);
  const name = names[distances.indexOf(least)];
  return least <= Math.ceil(Math.max(word.length, name.length) / 2) ? name : undefined;
}

/** Levenshtein distance, a row of the table at a time. */
function editDistance(from: string, to: string): number {
  let row = Array.from({ length: to.length + 1 }, (_, index) => index);
  for (const letter of from) {
    const above = row;
    row = [above[0] + 1];
    for (let at = 0; at < to.length; at++) {
      row.push(Math.min(row[at] + 1, above[at + 1] + 1, above[at] + Number(letter !== to[at])));
    }
  }
  return row[to.length];
}
