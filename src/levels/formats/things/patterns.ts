/** The values of rules files that stand for many: `*` for any text, and ranges of numbers. */
import type { KeyCondition } from "../../rules/game.js";

const NUMBER = String.raw`-?\d+(?:\.\d+)?`;
const RANGE = new RegExp(`^(${NUMBER})(?:\\.\\.(${NUMBER}))?$`);

/** A single number is a range too, so that `1` fits `1.0`. */
export function rangeIn(pattern: string): KeyCondition["range"] {
  const [, low, high = low]: (string | undefined)[] = RANGE.exec(pattern) ?? [];
  return low === undefined ? undefined : [Number(low), Number(high)];
}

export function fitsValue({ pattern, range }: KeyCondition, value: string): boolean {
  if (fitsPattern(pattern, value)) return true;
  const number = value.trim() === "" ? NaN : Number(value);
  return range !== undefined && number >= range[0] && number <= range[1];
}

/** No regular expression is made of the pattern, as one with many stars can take for ever. */
export function fitsPattern(pattern: string, text: string): boolean {
  if (!pattern.includes("*")) return pattern === text;
  const [first, ...middle] = pattern.split("*");
  const last = middle.pop() ?? "";
  let at = first.length;
  for (const part of middle) {
    const found = text.indexOf(part, at);
    if (found < 0) return false;
    at = found + part.length;
  }
  return text.startsWith(first) && text.endsWith(last) && at <= text.length - last.length;
}

/** Whether a pattern fits the last names of a path. `**` stands for any number of folders. */
export function fitsPathEnd(pattern: string, names: readonly string[]): boolean {
  // The counts of names that the pattern so far can end after.
  let ends = [...names.keys()];
  for (const part of pattern.split(/[\\/]/).filter((it) => it !== "" && it !== ".")) {
    const first = ends.at(0) ?? Infinity;
    ends =
      part === "**"
        ? [...names.keys(), names.length].filter((end) => end >= first)
        : ends
            .filter((at) => at < names.length && fitsPattern(part, names[at]))
            .map((at) => at + 1);
  }
  return ends.includes(names.length);
}
