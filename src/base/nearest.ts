import { closest, distance } from "fastest-levenshtein";

/** The name that the fewest edits make of a word, if those change at most half of it. */
export function nearest(word: string, names: readonly string[]): string | undefined {
  const [lower, lowers] = [word.toLowerCase(), names.map((name) => name.toLowerCase())];
  const near = closest(lower, lowers);
  const isNear = distance(lower, near) <= Math.ceil(Math.max(word.length, near.length) / 2);
  return isNear ? names[lowers.indexOf(near)] : undefined;
}
