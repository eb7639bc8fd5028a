import type { SharedOptions } from "../office/input.js";

export interface PlainSolve {
  readonly path: string;
  readonly options: SharedOptions;
}

/** Each option that takes a whole number, with a range that the full program accepts too. */
const NUMBERS = new Map<string, readonly [key: keyof SharedOptions, least: number, most: number]>([
  ["-p", ["chance", 0, 100]],
  ["--chance", ["chance", 0, 100]],
  ["--time-limit", ["timeLimit", 1, 1e6]],
  ["--memory-limit", ["memoryLimit", 1, 1e6]],
]);

/** Parses the commonest forms of `getaway solve`. Anything else, errors included, gives undefined. */
export function parsePlainSolve([command, ...words]: readonly string[]): PlainSolve | undefined {
  if (command !== "solve") return undefined;
  const paths: string[] = [];
  const options: Record<string, number | boolean> = {};
  for (let word = words.shift(); word !== undefined; word = words.shift()) {
    const number = NUMBERS.get(word);
    if (number) {
      const [key, least, most] = number;
      const digits = words.shift() ?? "";
      if (!/^\d+$/.test(digits) || Number(digits) < least || Number(digits) > most)
        return undefined;
      options[key] = Number(digits);
    } else if (word === "--json") options.json = true;
    else if (word === "--pad") options.pad = true;
    else if (word === "-" || !word.startsWith("-")) paths.push(word);
    else return undefined;
  }
  return paths.length > 1 ? undefined : { path: paths[0] ?? "-", options };
}
