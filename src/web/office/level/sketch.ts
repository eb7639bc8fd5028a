/** The picture of a level that has a fault. */
import { pointAt } from "../../../levels/formats/cell.js";
import { ownKind } from "../../../levels/formats/game/needs.js";
import type { Layout } from "../../../levels/formats/level/layout.js";
import { type LevelPaths, withPlaces } from "../../../levels/formats/level/places.js";
import { sketchOf } from "../../../levels/init/sketch.js";
import { EMPTY } from "../../../levels/rules/cell-kinds.js";
import type { Game } from "../../../levels/rules/game.js";
import { isInside, type LevelMap, settingOf } from "../../../levels/rules/map.js";
import { indexOf } from "../../../levels/rules/state.js";

/** The kind of a cell whose character has no meaning. */
export const UNKNOWN = ownKind("no meaning", "empty", "?");

/** A game under which nothing lacks a meaning. In an editor's layers, what does is left out. */
export function forgiving(game: Game, isText: boolean): Game {
  const rest = { line: 0, conditions: [], meaning: isText ? game.kinds.length : EMPTY };
  return {
    ...game,
    isPuzzle: false,
    kinds: [...game.kinds, UNKNOWN],
    matches: [rest, ...game.matches],
    ignored: [{ line: 0, pattern: "*" }],
  };
}

/** With the start and the goals that the rules give to a level of these paths. */
export function pictureOf(layout: Layout, game: Game, paths: LevelPaths = []): LevelMap {
  const { world } = layout;
  const map = sketchOf(layout, game);
  const { start, goal = [] } = withPlaces({ game }, world ? [] : paths);
  const added = goal.map(pointAt).filter((point) => isInside(map, point));
  const goals = new Set([...layout.marks.goal, ...added.map((point) => indexOf(map, point))]);
  const own = layout.marks.start.size > 0 ? map.start : (game.start ?? map.start);
  return {
    ...map,
    start: start ? pointAt(start) : own,
    setting: { ...settingOf(map), goals, world },
  };
}
