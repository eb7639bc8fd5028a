/** The name that the fewest edits make of a word, if those change at most half of it. */
export function nearest(word: string, names: readonly string[]): string | undefined {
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
