/** Sorts a lost game by what went wrong. */
import { DIRECTIONS } from "../protocol/direction.js";
import { type Game, look } from "../rules/game.js";
import { OFFSETS } from "../rules/maze.js";
import { monsterOn } from "../rules/monster-state.js";
import { SurvivalSearch } from "./survival.js";

export const CAUSES = ["trapped", "holdingJuice", "walkedIn", "caught", "circles"] as const;

export type Cause = (typeof CAUSES)[number];

/** With no juice there are few replies, and a trap is proven in far fewer positions than this. */
const POSITIONS = 50_000;

/**
 * The cause of a game that ended as `last`, one move after `before`, having stood on `squares`
 * different squares. It has none if it was escaped, or was stopped while most steps broke new ground.
 */
export function causeOfLoss(before: Game, last: Game, squares: number): Cause | undefined {
  if (last.outcome === "escaped") return undefined;
  if (last.outcome === "playing") return last.moves > 2 * squares ? "circles" : undefined;
  if (before.flask === 0 && isTrapped(before, last)) return "trapped";
  if (steppedAtMonster(before, last)) return "walkedIn";
  return before.flask > 0 ? "holdingJuice" : "caught";
}

/** Whether every open way had a monster in sight, and no last reply survives. */
function isTrapped(before: Game, last: Game): boolean {
  const cornered = look(before).rays.every(
    ({ end, length }) => end === "monster" || (end === "wall" && length === 0),
  );
  return cornered && new SurvivalSearch(last.moves).from(before, POSITIONS) === "doomed";
}

/** Whether the last step was onto the monster that ate you, or toward it while it was in sight. */
function steppedAtMonster(before: Game, last: Game): boolean {
  const way = DIRECTIONS.find((direction) => before.you + OFFSETS[direction] === last.you);
  if (way === undefined) return false;
  const { end, length } = look(before).rays[way];
  const seen = monsterOn(before.walkers, before.you + (length + 1) * OFFSETS[way]);
  return end === "monster" && seen === monsterOn(last.walkers, last.you);
}
