/** The header lines of `moves: platformer`. */
import { InputError } from "../../../base/errors.js";
import { quote } from "../../../base/text.js";
import type { Action } from "../../rules/action.js";
import type { CellKind } from "../../rules/cell-kinds.js";
import {
  DEADLY_LIFT,
  type Physics,
  type Size,
  type Skill,
  skillAction,
  SKILLS,
} from "../../rules/platformer/physics.js";
import { type Entry, faultIn, oneOf, unquoted } from "./entry.js";
import type { Like } from "./needs.js";

/** Each line, with an example of its value. */
export const PHYSICS_LINES = {
  cell: "16",
  body: "12 x 14",
  gravity: "1000",
  run: "160",
  jump: "330",
  fall: "600",
  "short hops": "yes",
  "air jumps": "1",
  "wall jump": "300",
  "drop through": "yes",
  "step up": "4",
} as const;

export type PhysicsKey = keyof typeof PHYSICS_LINES;

export const NEEDED_NUMBERS = ["body", "gravity", "run", "jump"] as const satisfies PhysicsKey[];

const MOST_AIR_JUMPS = 5;

const NUMBER = String.raw`(\d*\.?\d+|\d+\.)`;
const NEEDS = String.raw`(?:\s*,?\s*needs\s+(.+))?`;

/** Gives the value of the one line with a key, if there is one. */
export type OnlyLine = <Value>(key: PhysicsKey, read: (entry: Entry) => Value) => Value | undefined;

export function parsePhysics(moves: Entry, only: OnlyLine): { physics: Physics; skills: Action[] } {
  const needs: Partial<Record<Skill, string>> = {};
  const needed = <Value>(key: PhysicsKey, read: (entry: Entry) => Value): Value => {
    const value = only(key, read);
    if (value !== undefined) return value;
    const missing = NEEDED_NUMBERS.filter((it) => !only(it, () => true));
    const examples = missing.map((it) => `"${it}: ${PHYSICS_LINES[it]}"`).join(", ");
    throw faultIn(
      moves,
      `a platformer needs its numbers, in pixels and seconds; add lines like ${examples}`,
    );
  };
  const says = (key: PhysicsKey): boolean =>
    only(key, (it) => oneOf(it, it.value, ["yes", "no"])) === "yes";
  const physics: Physics = {
    cell: only("cell", sizeIn),
    body: needed("body", sizeIn),
    gravity: needed("gravity", (entry) => {
      const [up, down = up] = partsOf(
        entry,
        String.raw`${NUMBER}(?:\s*up\s*,?\s*${NUMBER}\s*down)?`,
        "725 up, 1450 down",
      );
      return { up: positive(entry, up), down: positive(entry, down) };
    }),
    run: needed("run", speedIn),
    jump: needed("jump", speedIn),
    fall: only("fall", speedIn),
    shortHops: says("short hops"),
    dropsThrough: says("drop through"),
    stepUp: only("step up", (entry) => Number(partsOf(entry, NUMBER)[0])) ?? 0,
    airJumps:
      only("air jumps", (entry) => {
        const [count, item] = partsOf(entry, String.raw`(\d+)${NEEDS}`, "1, needs boots");
        if (Number(count) > MOST_AIR_JUMPS)
          throw faultIn(entry, `a hero may have at most ${MOST_AIR_JUMPS} air jumps`);
        needs["Air Jump"] = item && unquoted(item);
        return Number(count);
      }) ?? 0,
    wallJump: only("wall jump", (entry) => {
      const [speed, away = 0, item] = partsOf(
        entry,
        String.raw`${NUMBER}(?:\s*,\s*${NUMBER}\s*away)?${NEEDS}`,
        "300, 0.2 away, needs claws",
      );
      needs["Wall Jump"] = item && unquoted(item);
      return { speed: positive(entry, speed), away: Number(away) };
    }),
  };
  const has = (skill: Skill): boolean =>
    skill === "Air Jump"
      ? physics.airJumps > 0
      : skill !== "Wall Jump" || physics.wallJump !== undefined;
  return { physics, skills: SKILLS.filter(has).map((it) => skillAction(it, needs[it])) };
}

function partsOf(entry: Entry, form: string, other?: string): (string | undefined)[] {
  const parts = new RegExp(`^${form}$`, "i").exec(entry.value);
  if (parts) return parts.slice(1);
  const examples = [PHYSICS_LINES[entry.key as PhysicsKey], ...(other ? [other] : [])];
  const found = entry.value.includes("?")
    ? "the ? with the number from your game's code"
    : quote(entry.value);
  const sign = entry.value.startsWith("-") ? ", with no sign" : "";
  throw faultIn(
    entry,
    `replace ${found}, in pixels and seconds${sign}, as in ${examples.map((it) => `"${entry.key}: ${it}"`).join(" or ")}`,
  );
}

function positive(entry: Entry, text: string | undefined): number {
  if (Number(text) > 0) return Number(text);
  throw faultIn(entry, `expected a number above 0 for "${entry.key}"`);
}

function speedIn(entry: Entry): number {
  return positive(entry, partsOf(entry, NUMBER)[0]);
}

function sizeIn(entry: Entry): Size {
  const isSquare = entry.key === "cell" ? "?" : "";
  const [width, height = width] = partsOf(
    entry,
    String.raw`${NUMBER}(?:\s*[x×*,]\s*${NUMBER})${isSquare}`,
  );
  return { width: positive(entry, width), height: positive(entry, height) };
}

/** Refuses numbers that the simulation cannot hold. Most often they are in other units, such as pixels a frame. */
export function checkScale(
  { body, gravity, run, jump, fall, wallJump, stepUp }: Physics,
  cell: Size,
  springs: readonly number[],
): void {
  const fastest = Math.max(jump, wallJump?.speed ?? 0, ...springs);
  const [height, seconds] = [fastest ** 2 / 2 / gravity.up / cell.height, fastest / gravity.up];
  const faults: [boolean, string][] = [
    [
      body.width > 8 * cell.width || body.height > 8 * cell.height,
      "the body is over 8 cells wide or tall",
    ],
    [run > 60 * cell.width, "the hero runs over a cell a frame"],
    [run < cell.width / 2, "the hero runs under half a cell a second"],
    [stepUp >= cell.height, "the hero steps up a whole cell or more"],
    [height > 100, "a jump is over 100 cells high"],
    [seconds > 10, "a jump rises for over 10 seconds"],
    [
      Math.min(fall ?? Infinity, gravity.down) < cell.height / 2,
      "the hero falls under half a cell a second",
    ],
  ];
  const fault = faults.find(([isSo]) => isSo)?.[1];
  if (fault === undefined) return;
  const units =
    "the numbers are in pixels and seconds, so multiply a speed for one frame by 60, and a gravity by 3600";
  throw new InputError(
    "bad-physics",
    `with cells of ${cell.width} by ${cell.height} pixels, ${fault}; ${units}`,
  );
}

type PlatformerKind = Pick<CellKind, "part" | "speed" | "symbol"> &
  Partial<Pick<CellKind, "meets">> & { readonly like: Like };

/** The kinds of cell that a platformer adds. Each speed of a spring in these lines is one. */
export function platformerKinds(tiles: readonly Entry[]): [name: string, kind: PlatformerKind][] {
  const springs = tiles.flatMap((entry): [string, PlatformerKind][] => {
    const speed = new RegExp(`^spring\\s+${NUMBER}$`, "i").exec(entry.value)?.[1];
    return speed === undefined
      ? []
      : [
          [
            `spring ${speed}`,
            { like: "solid", part: "spring", symbol: "&", speed: positive(entry, speed) },
          ],
        ];
  });
  return [
    ["lift", { like: "empty", part: "lift", symbol: "~" }],
    [DEADLY_LIFT, { like: "empty", part: "lift", symbol: "_", meets: [] }],
    ["slope", { like: "solid", part: "slope", symbol: "/" }],
    ...springs,
  ];
}
