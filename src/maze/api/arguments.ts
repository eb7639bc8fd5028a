/** Run-time checks of the library's arguments, for callers in plain JavaScript. */
import * as v from "valibot";
import { InputError } from "../../base/errors.js";
import { MAX_SEED } from "../../base/random.js";
import { printable } from "../../base/text.js";
import { type Setup, setupIn, withChoices } from "../formats/setup.js";
import { DIRECTIONS } from "../protocol/direction.js";
import { parseReply, type Reply } from "../protocol/reply.js";
import type { Ray, Sight } from "../protocol/sight.js";
import { STYLES } from "../protocol/style.js";
import type { Game } from "../rules/game.js";
import { LAYOUTS } from "../rules/layouts/layout.js";
import { SET_NAMES } from "../rules/sets.js";

function oneOf<Name extends string>(names: readonly Name[]): v.GenericSchema<Name> {
  return v.picklist(names, `one of ${names.map((name) => `"${name}"`).join(", ")}`);
}

function wholeUpTo(most: number, expected: string): v.GenericSchema<number> {
  return v.custom<number>((value) => value === most || (isCount(value) && value < most), expected);
}

const number = v.number("a number");
const style = v.optional(oneOf(STYLES));
const layout = v.optional(oneOf(LAYOUTS));
const parameters = v.object(
  { monsters: number, jugs: number, flask: number, refill: number, seed: number },
  '{ monsters, jugs, flask, refill, seed }, "M J F R S" or the text of a maze file',
);

/** Each schema's message completes the words "... must be". */
export const SHAPES = {
  oneOf,
  text: v.string("a string"),
  function: v.function("a function"),
  set: oneOf(SET_NAMES),
  seed: wholeUpTo(MAX_SEED, `a whole number from 0 to ${MAX_SEED}`),
  agent: v.object({ hear: v.function("a function") }, "an Agent, as from agentOf or bundledAgent"),
  options: v.strictObject(
    { style, layout, maxMoves: v.optional(wholeUpTo(Infinity, "a whole number of 0 or more")) },
    "{ style?, layout?, maxMoves? }",
  ),
};

export function checked<T>(name: string, schema: v.GenericSchema<unknown, T>, value: unknown): T {
  const result = v.safeParse(schema, value, { abortEarly: true });
  if (result.success) return result.output;
  const [issue] = result.issues;
  const key = v.getDotPath(issue);
  if (issue.path?.[0].origin === "key") {
    const fault = issue.expected === "never" ? "has the unknown field" : "lacks the field";
    return refuse(`${name} ${fault} "${key}"; it must be ${issue.message}`);
  }
  return refuse(`${key ? `${name}.${key}` : name} must be ${issue.message}, not ${issue.received}`);
}

function refuse(message: string): never {
  throw new InputError("argument", printable(message));
}

export function checkedSetup(maze: unknown, givenStyle: unknown, givenLayout: unknown): Setup {
  const source =
    typeof maze === "string" ? setupIn(maze) : { parameters: checked("maze", parameters, maze) };
  return withChoices(source, {
    style: checked("style", style, givenStyle),
    layout: checked("layout", layout, givenLayout),
  });
}

// The checks below run on every move, where a schema would cost more than the move itself.

export function checkedGame(game: unknown): Game {
  if ((game as Partial<Game> | undefined)?.maze?.tiles instanceof Uint8Array) return game as Game;
  return refuse("game must come from reset or step; structuredClone keeps one, but JSON does not");
}

export function checkedSight(sight: Sight | undefined): Sight {
  if (sight?.rays?.length !== 4) {
    return refuse("sight must be { rays, taken? } with four rays, as from look(game)");
  }
  for (const direction of DIRECTIONS) {
    if (isRay(sight.rays[direction])) continue;
    const ray =
      '{ end: "wall", "exit" or "monster", length, jug? }, with whole numbers of 0 or more';
    refuse(`sight.rays.${direction} must be ${ray}`);
  }
  if (sight.taken === undefined || isCount(sight.taken)) return sight;
  return refuse("sight.taken must be a whole number of 0 or more, or be left out");
}

function isRay(ray: Partial<Ray> | undefined): boolean {
  const { end, length, jug } = ray ?? {};
  const ends = end === "wall" || end === "exit" || end === "monster";
  return ends && isCount(length) && (jug === undefined || isCount(jug));
}

export function checkedReply(reply: Reply | string | undefined): Reply {
  if (typeof reply === "string") return parseReply(reply);
  if (!reply || !isDirection(reply.step) || (reply.hurl && !isDirection(reply.hurl.direction))) {
    const data = "{ step, hurl?: { units, direction } } with directions 0 to 3 for N, E, S, W";
    throw new InputError("reply", `a reply is a line such as "2EW", or ${data}`);
  }
  if (reply.hurl && !isCount(reply.hurl.units)) {
    throw new InputError("reply", "the units of a hurl must be a whole number of 0 or more");
  }
  return reply;
}

function isDirection(value: unknown): boolean {
  return value === 0 || value === 1 || value === 2 || value === 3;
}

function isCount(value: unknown): value is number {
  return Number.isSafeInteger(value) && (value as number) >= 0;
}
