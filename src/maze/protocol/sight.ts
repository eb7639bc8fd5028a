import { InputError } from "../../base/errors.js";
import { quote } from "../../base/text.js";

/** No maze is larger. */
export const MAX_ROWS = 40;
export const MAX_COLUMNS = 80;

/** What is seen in one direction. */
export interface Ray {
  readonly end: "wall" | "exit" | "monster";
  /** The number of open squares between you and what ends the ray. */
  readonly length: number;
  /** The number of squares between you and the nearest jug, if one is seen. */
  readonly jug?: number;
}

export interface Sight {
  /** North, east, south, west. */
  readonly rays: readonly Ray[];
  /** The units just taken, if you stand on a jug. */
  readonly taken?: number;
}

const END_LETTERS = { wall: "E", exit: "X", monster: "M" } as const;
const RAY = String.raw`(?:W|(?:(\d+)J)?(\d+)([EXM]))`;
const SIGHT = new RegExp(String.raw`^${RAY.repeat(4)}(?:(\d)F)?$`);

export function makeSight({ rays, taken }: Sight): string {
  let line = "";
  for (const { end, length, jug } of rays) {
    if (jug !== undefined) line += `${jug}J`;
    line += end === "wall" && length === 0 ? "W" : `${length}${END_LETTERS[end]}`;
  }
  return taken === undefined ? line : `${line}${taken}F`;
}

/** Reads a sight line, and refuses one that no maze could give. */
export function parseSight(line: string): Sight {
  const refuse = (why: string): never => {
    throw new InputError("sight", `${quote(line)} is not a sight line: ${why}`);
  };
  const match = SIGHT.exec(line) ?? refuse("expected four directions, as in W1J4M2EW");
  const parts: readonly (string | undefined)[] = match;
  const rays = [1, 4, 7, 10].map((at): Ray => {
    const letter = parts[at + 2];
    const end = letter === "X" ? "exit" : letter === "M" ? "monster" : "wall";
    const length = Number(parts[at + 1] ?? 0);
    if (letter === "E" && length === 0) refuse("a wall on the next square is W, not 0E");
    if (parts[at] === undefined) return { end, length };
    const jug = Number(parts[at]);
    return jug < length ? { end, length, jug } : refuse("a jug lies beyond what can be seen");
  });
  const [north, east, south, west] = rays.map((ray) => ray.length + (ray.end === "wall" ? 0 : 1));
  if (north + south >= MAX_ROWS || east + west >= MAX_COLUMNS) {
    refuse(`no maze is larger than ${MAX_ROWS} by ${MAX_COLUMNS}`);
  }
  return parts[13] === undefined ? { rays } : { rays, taken: Number(parts[13]) };
}
