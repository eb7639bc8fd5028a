/** Changes to a map. Each returns the same map if nothing changes. */
import { InputError } from "../../../base/errors.js";
import { MOST_CELLS, tooManyCells } from "../../../levels/formats/map-rows.js";
import { type CellKind, EMPTY, kindNamed } from "../../../levels/rules/cell-kinds.js";
import type { Fixture } from "../../../levels/rules/fixtures.js";
import type { Game, Meaning } from "../../../levels/rules/game.js";
import {
  isInside,
  type LevelMap,
  type Point,
  settingOf,
  withMarks,
} from "../../../levels/rules/map.js";
import { indexOf, pointOf } from "../../../levels/rules/state.js";
import { clamp } from "../../state/numbers.js";
import { inGame } from "../level/level.js";

/** What a cell can be painted as. */
export type Paint = Exclude<Meaning, "start" | Fixture>;

export function heroHeight(map: LevelMap): number {
  return settingOf(map).posture === "standing" ? 2 : 1;
}

export function isEscapee(map: LevelMap, { x, y }: Point): boolean {
  return x === map.start.x && y <= map.start.y && y > map.start.y - heroHeight(map);
}

function remarked(map: LevelMap, goals: Iterable<number>, coins: Iterable<number>): LevelMap {
  const marks = { goals: new Set(goals), coins: new Set(coins) };
  if (!map.setting && marks.goals.size + marks.coins.size === 0) return map;
  return { ...map, setting: withMarks(settingOf(map), marks) };
}

/** Makes each of some cells this one thing, and nothing else. */
function filled(map: LevelMap, indices: readonly number[], paint: Paint): LevelMap {
  const { goals, coins } = settingOf(map);
  const kind = typeof paint === "number" ? paint : EMPTY;
  const changed = new Set(
    indices.filter(
      (cell) =>
        map.cells[cell] !== kind ||
        goals.has(cell) !== (paint === "goal") ||
        coins.has(cell) !== (paint === "coin"),
    ),
  );
  if (changed.size === 0) return map;
  const cells = map.cells.slice();
  for (const cell of changed) cells[cell] = kind;
  const marked = (old: ReadonlySet<number>, mark: Paint): number[] =>
    paint === mark ? [...old, ...changed] : [...old].filter((cell) => !changed.has(cell));
  return remarked({ ...map, cells }, marked(goals, "goal"), marked(coins, "coin"));
}

/** Paints the line between two cells, since a quick pointer skips some. */
export function painted(map: LevelMap, from: Point, to: Point, paint: Paint): LevelMap {
  const steps = Math.max(Math.abs(to.x - from.x), Math.abs(to.y - from.y), 1);
  const line = Array.from({ length: steps + 1 }, (_, step) => ({
    x: Math.round(from.x + ((to.x - from.x) * step) / steps),
    y: Math.round(from.y + ((to.y - from.y) * step) / steps),
  }));
  const free = line.filter((cell) => isInside(map, cell) && !isEscapee(map, cell));
  return filled(
    map,
    free.map((cell) => indexOf(map, cell)),
    paint,
  );
}

/** Stands the escapee as near to `feet` as the map allows, and clears the cells of the body. */
export function withStart(map: LevelMap, feet: Point): LevelMap {
  const tall = heroHeight(map);
  const start = { x: clamp(feet.x, 0, map.width - 1), y: clamp(feet.y, tall - 1, map.height - 1) };
  if (start.x === map.start.x && start.y === map.start.y) return map;
  const body = [indexOf(map, start), indexOf(map, start) - map.width].slice(0, tall);
  return { ...filled(map, body, EMPTY), start };
}

const NOWHERE = { x: -1, y: -1 };

/** Grows or crops at the right and the top, so that the ground floor stays where it is. */
export function resized(map: LevelMap, width: number, height: number): LevelMap {
  const tall = heroHeight(map);
  if (!Number.isInteger(width) || !Number.isInteger(height) || width < 1 || height < tall) {
    const message = `a map is at least 1 cell wide and ${tall} high, in whole cells`;
    throw new InputError("bad-size", message);
  }
  if (width * height > MOST_CELLS) throw tooManyCells();
  if (width === map.width && height === map.height) return map;
  const cells = new Uint8Array(width * height);
  const lowered = height - map.height;
  for (let y = Math.max(0, -lowered); y < map.height; y++) {
    const row = map.cells.subarray(y * map.width, y * map.width + Math.min(width, map.width));
    cells.set(row, (y + lowered) * width);
  }
  const start = { ...map.start, y: map.start.y + lowered };
  const fits = start.x < width && start.y >= tall - 1;
  const sized = { ...map, width, height, cells, start: fits ? start : NOWHERE };
  const moved = (marks: ReadonlySet<number>): number[] =>
    [...marks]
      .map((cell) => pointOf(map, cell))
      .map(({ x, y }) => ({ x, y: y + lowered }))
      .filter((point) => isInside(sized, point))
      .map((point) => indexOf(sized, point));
  const { goals, coins } = settingOf(map);
  return withStart(remarked(sized, moved(goals), moved(coins)), start);
}

/** The same drawing in another game. A kind of cell that the game lacks becomes the one it is like. */
export function movedTo(map: LevelMap, game: Game): LevelMap {
  const kinds = settingOf(map).kinds.map(({ name, like = "empty" }: CellKind) => {
    const same = game.kinds.findIndex((kind) => kind.name === name);
    return same >= 0 ? same : kindNamed(like === "one-way" ? "solid" : like);
  });
  const moved = inGame({ ...map, cells: map.cells.map((kind) => kinds[kind]) }, game);
  const roomy = resized(moved, map.width, Math.max(map.height, heroHeight(moved)));
  return withStart({ ...roomy, start: NOWHERE }, roomy.start);
}
