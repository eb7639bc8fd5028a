/** The picture of a level that has a fault. */
import { orElse } from "../../../base/errors.js";
import { pointAt } from "../../../levels/formats/cell.js";
import { ownKind } from "../../../levels/formats/game/needs.js";
import type { Layout } from "../../../levels/formats/level/layout.js";
import { type LevelPaths, withPlaces } from "../../../levels/formats/level/places.js";
import { wire } from "../../../levels/formats/level/wiring.js";
import { EMPTY } from "../../../levels/rules/cell-kinds.js";
import { type Game, settingFor } from "../../../levels/rules/game.js";
import { isInside, type LevelMap } from "../../../levels/rules/map.js";
import { indexOf, pointOf } from "../../../levels/rules/state.js";

/** The start of a level that has none. */
export const NOWHERE = { x: -1, y: -1 };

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

export function sketchOf(layout: Layout, game: Game, paths: LevelPaths = []): LevelMap {
  const { width, height, cells, marks, placed, anchors, world } = layout;
  const bare = { width, height, cells, start: NOWHERE };
  const given = withPlaces({ game }, world ? [] : paths);
  const added = given.goal?.map(pointAt).filter((point) => isInside(bare, point)) ?? [];
  const goals = new Set([...marks.goal, ...added.map((point) => indexOf(bare, point))]);
  const setting = { ...settingFor(game, { goals, coins: marks.coin }), world };
  const fixtures = orElse(undefined, () => wire({ ...bare, setting }, placed, anchors));
  const marked = Array.from(marks.start, (cell) => pointOf(bare, cell)).at(0);
  const start = given.start ? pointAt(given.start) : (marked ?? game.start ?? NOWHERE);
  return { ...bare, start, setting: { ...setting, fixtures } };
}
