/** A level as a draft of its rules understands it, even with no start or no end. */
import { orElse } from "../../base/errors.js";
import type { Layout } from "../formats/level/layout.js";
import { wire } from "../formats/level/wiring.js";
import { drawExcerpt, legendOf, type Painter, sceneOf } from "../pictures/picture.js";
import { type Game, settingFor } from "../rules/game.js";
import type { LevelMap } from "../rules/map.js";
import { pointOf, startState } from "../rules/state.js";

/** With no start, the hero is outside the map. */
export function sketchOf(
  { width, height, cells, marks, placed, anchors }: Layout,
  game: Game,
): LevelMap {
  const setting = settingFor(game, { goals: marks.goal, coins: marks.coin });
  const bare = { width, height, cells, start: { x: -1, y: height }, setting };
  const fixtures =
    placed.length > 0 ? orElse(undefined, () => wire(bare, placed, anchors)) : undefined;
  const [start = bare.start] = Array.from(marks.start, (cell) => pointOf(bare, cell));
  return { ...bare, start, setting: { ...setting, fixtures } };
}

export function drawSketch(map: LevelMap, paint?: Painter): string[] {
  const state = startState(map);
  const hero = map.start.x < 0 ? [] : [`${state.posture === "standing" ? "o|" : "%"} start`];
  return [
    ...drawExcerpt(map, sceneOf(map, state), map.start, paint),
    [...hero, "# solid", ...legendOf(map)].join("   "),
  ];
}
