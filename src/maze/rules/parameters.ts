import { InputError } from "../../base/errors.js";
import { MAX_SEED } from "../../base/random.js";
import { quote } from "../../base/text.js";
import { type Briefing, MAX_REFILL } from "../protocol/briefing.js";
import { type Style, STYLES } from "../protocol/style.js";

/** `M J F R S`: all that a generated maze is made from. */
export interface Parameters extends Briefing {
  readonly monsters: number;
  readonly jugs: number;
  readonly seed: number;
}

export type ParameterName = keyof Parameters;

const ANY = Number.MAX_SAFE_INTEGER;

/** In the order in which they are written. */
const RANGES: Readonly<Record<ParameterName, readonly [string, number, number]>> = {
  monsters: ["M, the number of monsters,", 0, ANY],
  jugs: ["J, the number of jugs,", 0, ANY],
  flask: ["F, the juice in the flask,", 0, ANY],
  refill: ["R, the moves per refill,", 1, MAX_REFILL],
  seed: ["S, the seed,", 0, MAX_SEED],
};
const NAMES = Object.keys(RANGES) as ParameterName[];

export function parseParameter(name: ParameterName, text: string): number {
  const [meaning, least, most] = RANGES[name];
  const value = /^\d+$/.test(text) ? Number(text) : NaN;
  if (value >= least && value <= most) return value;
  const range = most === ANY && !(value > ANY) ? `of ${least} or more` : `from ${least} to ${most}`;
  const message = `${meaning} must be a whole number ${range}, not ${quote(text)}`;
  throw new InputError("parameters", message);
}

/** Throws `InputError` unless every parameter is in its range. */
export function checkParameters(parameters: Parameters): void {
  for (const name of NAMES) parseParameter(name, String(parameters[name]));
}

export function parseParameters(text: string): Parameters {
  const words = text.trim().split(/\s+/);
  if (words.length !== NAMES.length) {
    const message = `expected the five numbers M J F R S, as in "5 5 0 2 1234", not ${quote(text)}`;
    throw new InputError("parameters", message);
  }
  const [monsters, jugs, flask, refill, seed] = NAMES.map((name, index) =>
    parseParameter(name, words[index]),
  );
  return { monsters, jugs, flask, refill, seed };
}

export function makeParameters(parameters: Parameters): string {
  return NAMES.map((name) => parameters[name]).join(" ");
}

export function parseStyle(text: string): Style {
  const style = STYLES.find((name) => name === text);
  if (style) return style;
  const message = `${quote(text)} is not a monster style; the styles are ${STYLES.join(", ")}`;
  throw new InputError("style", message);
}
