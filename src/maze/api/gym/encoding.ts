/** Actions and observations as bytes. */
import type { Briefing } from "../../protocol/briefing.js";
import type { Direction } from "../../protocol/direction.js";
import type { Reply } from "../../protocol/reply.js";
import { MAX_COLUMNS, type Sight } from "../../protocol/sight.js";
import { type Game, packedRay, RAY_ENDS } from "../../rules/game.js";

/** A step, a direction to hurl in and units to hurl, as `step + 4 * direction + 16 * units`. */
export type Action = number;

const MOST_UNITS = 9;

/** The reply of each action. */
export const REPLIES: readonly Reply[] = Array.from(
  { length: 16 * (MOST_UNITS + 1) },
  (_, action) => {
    const hurl = { units: action >> 4, direction: ((action >> 2) & 3) as Direction };
    return { hurl: hurl.units > 0 ? hurl : undefined, step: (action & 3) as Direction };
  },
);

/** The action nearest to a reply. All that hurl nothing have direction 0, so equal moves compare equal. */
export function actionOf({ step, hurl }: Reply): Action {
  if (!hurl?.units) return step;
  return step + 4 * hurl.direction + 16 * Math.min(hurl.units, MOST_UNITS);
}

export const OBSERVATION_SIZE = 15;
/** Observations count juice up to this. */
const FULL_FLASK = 255;

const TAKEN = 12;

/**
 * Writes what an agent knows: for each direction the three bytes of a packed ray, then 1 plus the
 * units just taken or 0 off a jug, the flask and the refill rate.
 */
export function writeObservation(into: DataView, at: number, game: Game): void {
  for (let direction = 0; direction < 4; direction++) {
    // The fourth byte is overwritten by what comes next.
    into.setInt32(at + 3 * direction, packedRay(game, direction as Direction), true);
  }
  into.setUint8(at + TAKEN, (game.taken ?? -1) + 1);
  into.setUint8(at + TAKEN + 1, Math.min(game.flask, FULL_FLASK));
  into.setUint8(at + TAKEN + 2, game.maze.refill);
}

/** The same observation, from what a referee tells an agent. `flask` includes what was just taken. */
export function observationOf({ rays, taken = -1 }: Sight, { flask, refill }: Briefing): number[] {
  const seen = rays.flatMap(({ end, length, jug = -1 }) => [
    RAY_ENDS.indexOf(end),
    length,
    jug + 1,
  ]);
  return [...seen, taken + 1, Math.min(flask, FULL_FLASK), refill];
}

/** No sight line is longer. */
export const SIGHT_LIMIT = 4 * "78J79E".length + "9F".length;

/** The parts of a sight line. Each is its ASCII, lowest byte first, with its length in the top byte. */
function partsOf(count: number, textOf: (number: number) => string): Int32Array {
  return Int32Array.from({ length: count }, (_, number) => {
    const codes = new TextEncoder().encode(textOf(number));
    return codes.reduce((part, code, index) => part | (code << (8 * index)), codes.length << 24);
  });
}

const JUG_PARTS = partsOf(MAX_COLUMNS, (steps) => (steps === 0 ? "" : `${steps - 1}J`));
const TAKEN_PARTS = partsOf(MOST_UNITS + 2, (taken) => (taken === 0 ? "" : `${taken - 1}F`));
/** By 3 times a ray's length, plus its end. */
const END_PARTS = partsOf(3 * MAX_COLUMNS, (ray) =>
  ray === 0 ? "W" : `${Math.floor(ray / 3)}${"EXM"[ray % 3]}`,
);

/**
 * Writes the sight line of the observation at `at` from `start`, and gives the index after it. It may
 * overwrite the four bytes from there. Making strings would take nearly as long as the moves.
 */
export function writeSight(bytes: DataView, at: number, start: number): number {
  let end = start;
  for (let ray = at; ray < at + TAKEN; ray += 3) {
    end = writePart(bytes, end, JUG_PARTS[bytes.getUint8(ray + 2)]);
    end = writePart(bytes, end, END_PARTS[3 * bytes.getUint8(ray + 1) + bytes.getUint8(ray)]);
  }
  return writePart(bytes, end, TAKEN_PARTS[bytes.getUint8(at + TAKEN)]);
}

function writePart(into: DataView, start: number, part: number): number {
  into.setInt32(start, part, true);
  return start + (part >> 24);
}
