/** What every format of level comes down to, and how that becomes a map under a game. */
import { InputError } from "../../../base/errors.js";
import { kindMeets } from "../../rules/cell-kinds.js";
import { type Game, type Mark, settingFor } from "../../rules/game.js";
import {
  canEnd,
  isInside,
  type LevelMap,
  type Platformer,
  type Point,
  PUZZLE_SETTING,
  settingOf,
  type World,
} from "../../rules/map.js";
import { movesOf } from "../../rules/platformer/moves.js";
import { cellNow, indexOf, pointOf, startState } from "../../rules/state.js";
import type { CaseOptions } from "../case.js";
import { type Cell, describeCell, describePoint, pointAt } from "../cell.js";
import { checkScale } from "../game/physics.js";
import { type Placed, wire } from "./wiring.js";

export interface LevelOptions extends CaseOptions {
  readonly game: Game;
  /** Which level, of a file that holds several. For a text with no file name, its name in the rules. */
  readonly level?: string;
  /** Where the feet start. It wins over the level's start and the game's. */
  readonly start?: Cell;
  /** Goals to add to the level's own. */
  readonly goal?: readonly Cell[];
  /** Sees the layout, and may change it, before its start and its end are checked. */
  readonly retouch?: (layout: Layout) => void;
}

export interface Layout extends Pick<LevelMap, "width" | "height" | "cells"> {
  /** Indices into the cells. */
  readonly marks: Readonly<Record<Mark, Set<number>>>;
  readonly placed: Placed[];
  /** The cell of each object, by the name that references give it. */
  readonly anchors: Map<string, number>;
  readonly world?: World;
  /** The size of a cell in an editor's file, in pixels. */
  readonly grid?: Point;
}

export function emptyLayout(width: number, height: number): Layout {
  const marks = { start: new Set<number>(), goal: new Set<number>(), coin: new Set<number>() };
  return {
    width,
    height,
    cells: new Uint8Array(width * height),
    marks,
    placed: [],
    anchors: new Map(),
  };
}

/** `unfinished` accepts a level with no way to end, as one being drawn may be. */
export function mapOf(
  layout: Layout,
  options: LevelOptions,
  { unfinished = false } = {},
): LevelMap {
  options.retouch?.(layout);
  const { width, height, cells, marks } = layout;
  const { placed, anchors, world } = layout;
  const bare = {
    width,
    height,
    cells,
    start: { x: 0, y: 0 },
    setting: world && { ...PUZZLE_SETTING, world },
  };
  const start = inside(bare, "start", findStart(bare, marks.start, options));
  const goals = new Set(marks.goal);
  for (const cell of options.goal ?? [])
    goals.add(indexOf(bare, inside(bare, "goal", pointAt(cell))));
  let setting = settingFor(options.game, { goals, coins: marks.coin });
  if (world) setting = { ...setting, world };
  if (placed.length > 0)
    setting = { ...setting, fixtures: wire({ ...bare, setting }, placed, anchors) };
  const map = withPhysics({ width, height, cells, start, setting }, options.game, layout.grid);
  // A level that lacks the goal that its game needs is read, so that it can fail a check.
  if (!canEnd(map) && !setting.needsGoal && !unfinished) {
    const message =
      'the level has no way to end: it needs a goal (a tile, or --goal COLUMN,ROW), a coin, or an "exit" edge';
    throw new InputError("no-end", message);
  }
  checkRoom(map, options.game);
  return map;
}

function withPhysics(level: LevelMap, { physics, actions, kinds }: Game, grid?: Point): LevelMap {
  if (!physics) return level;
  const setting = settingOf(level);
  const cell = physics.cell ?? (grid && { width: grid.x, height: grid.y });
  if (!cell)
    throw new InputError(
      "no-cell",
      'a text level does not say how many pixels a cell has; add a line like "cell: 16" to the rules',
    );
  if (setting.world && setting.edges.left === "wrap")
    throw new InputError("bad-header", "the sides of joined rooms cannot wrap");
  checkScale(
    physics,
    cell,
    kinds.flatMap(({ speed }) => speed ?? []),
  );
  const platformer = { physics: { ...physics, cell }, level, actions };
  return {
    ...level,
    start: movesOf(platformer).ledges.fitted(level.start),
    setting: { ...setting, platformer },
  };
}

function findStart(map: LevelMap, marked: ReadonlySet<number>, options: LevelOptions): Point {
  if (options.start) return pointAt(options.start);
  const [first, second]: Iterable<number | undefined> = marked;
  if (first !== undefined && second !== undefined) {
    const [a, b] = [first, second].map((cell) => placeOf(map, pointOf(map, cell)));
    const message = `the level has ${marked.size} starts, as at ${a} and at ${b}; keep one, or choose with --start COLUMN,ROW`;
    throw new InputError("two-starts", message);
  }
  const start = first === undefined ? options.game.start : pointOf(map, first);
  if (start) return start;
  const message =
    'the level has no start: declare its tile or object in the rules, as in tile "Player": start, ' +
    'or its place, as in start in "LEVEL": 3,12, or give --start COLUMN,ROW';
  throw new InputError("no-start", message);
}

function placeOf(map: LevelMap, point: Point): string {
  return map.setting?.world ? describePoint(map, point) : describeCell(point);
}

export function inside(map: LevelMap, what: Mark, point: Point): Point {
  if (isInside(map, point)) return point;
  const message = `the ${what}, at ${describeCell(point)}, is outside the level, which is ${map.width} wide and ${map.height} high`;
  throw new InputError(`bad-${what}`, message);
}

function checkRoom(map: LevelMap, { kinds, posture, physics }: Game): void {
  const check = (point: Point, what: string, advice: string): void => {
    const kind = cellNow(map, startState(map), point);
    if (kindMeets(kinds, kind, "open")) return;
    const message = `the start, at ${placeOf(map, map.start)}, needs an open cell${what} is ${kinds[kind].description}; move it${advice}`;
    throw new InputError("bad-start", message);
  };
  check(map.start, ", but it", ", or give --start COLUMN,ROW");
  if (physics) {
    const { ledges } = movesOf(settingOf(map).platformer as Platformer);
    const { height } = ledges.terrain.block;
    const room = ` for a body of ${physics.body.width} x ${physics.body.height} pixels, but one that it reaches into`;
    for (const x of ledges.columnsAt(map.start.x))
      for (let up = 0; up < height; up++)
        check({ x: ledges.terrain.wrapped(x), y: map.start.y - up }, room, "");
    return;
  }
  if (posture === "crouching") return;
  const head = { x: map.start.x, y: map.start.y - 1 };
  check(
    head,
    " for the head, but the one above",
    ', or say "hero: crouching" for a hero of one cell',
  );
}
