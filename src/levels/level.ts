/** The library for a game that embeds the solver: a level, played one action at a time. */
import { InputError } from "../base/errors.js";
import { CHECK_SECONDS, checkLevel } from "./check/check.js";
import type { Report } from "./check/report.js";
import { played, playLegal, playOn } from "./midgame.js";
import { type CheckOptions, isNames, type LoadOptions } from "./options.js";
import type { Action } from "./rules/action.js";
import type { Puzzle } from "./rules/puzzle.js";
import { hasEscaped, legalActions as legalIn, startState } from "./rules/state.js";
import { isLevel, type Level, type LevelInput, puzzleOf } from "./solve.js";
import { drawWhole } from "./pictures/picture.js";
import { routeOf, routeScene, type Waypoint } from "./pictures/route.js";

/** Reads a level once, from text or from the text of a Tiled or LDtk file. */
export function loadLevel(input: LevelInput, options: LoadOptions = {}): Level {
  return played(puzzleOf(input, options));
}

/** The actions that the hero can take now, one for each name, in the order of the rules. */
export function legalActions(level: Level): Action[] {
  const { map, actions } = checked(level);
  return legalIn(map, startState(map), actions);
}

/** The level after one more action. The given one is unchanged. An illegal step throws. */
export function step(level: Level, action: string): Level {
  if (typeof action === "string") return playOn(played(checked(level)), [action]);
  throw new InputError("bad-action", 'an action is given by its name, such as "Step Left"');
}

/** Whether the hero has finished the level. */
export function isFinished(level: Level): boolean {
  const { map } = checked(level);
  return hasEscaped(map, startState(map));
}

/** Where the hero is now, and then after each action of a legal plan. */
export function route(level: Level, plan: readonly string[] = []): Waypoint[] {
  if (isNames(plan)) return routeOf(checked(level).map, playLegal(level, plan).plan);
  throw new InputError("bad-plan", "a plan must be a list of action names");
}

/** The level as lines of text, with a plan's route on it, as `getaway show` draws it. */
export function picture(level: Level, plan: readonly string[] = []): string {
  const waypoints = route(level, plan);
  return drawWhole(level.map, routeScene(level.map, waypoints)).join("\n");
}

/** Checks one level, as `getaway check` does. */
export function check(input: LevelInput, options: CheckOptions = {}): Report {
  const puzzle = puzzleOf(input, options);
  return checkLevel(puzzle, { ...options, timeLimit: options.timeLimit ?? CHECK_SECONDS });
}

function checked(level: unknown): Puzzle {
  if (isLevel(level)) return level;
  throw new InputError("bad-level", "a level must come from loadLevel or step");
}
