/** Explains a level that no plan finishes, at any chance: what is out of reach, with a picture. */
import { counted } from "../../base/text.js";
import { describePoint } from "../formats/cell.js";
import { EMPTY } from "../rules/cell-kinds.js";
import { hasExit, type LevelMap, type Point, settingOf } from "../rules/map.js";
import type { Puzzle } from "../rules/puzzle.js";
import { pointOf, startState } from "../rules/state.js";
import type { Reach } from "../search/reachable.js";
import { drawExcerpt, drawWhole, marked, type Painter, sceneOf } from "../pictures/picture.js";
import { describeMiss } from "./miss.js";
import { gatesInTheWay, whatStaysShut } from "./story.js";

export interface Drawing {
  readonly paint?: Painter;
  /** Of a large map, draw only the part where the trouble is. */
  readonly crop?: boolean;
}

const MOST_COINS_NAMED = 3;

/** What stops the hero, and where. */
export interface Obstacle {
  readonly cause: string;
  /** The end of a jump that is missed, the gates in the way, the coins out of reach, or else where the hero gets no further. */
  readonly points: readonly Point[];
}

export function obstacleOf(puzzle: Puzzle, reach: Reach): Obstacle {
  const { map } = puzzle;
  const lost = lostCoins(puzzle, reach).map((cell) => pointOf(map, cell));
  const points = [
    ...(reach.miss ? [reach.miss.to] : []),
    ...gatesInTheWay(map, reach).map((cell) => pointOf(map, cell)),
    ...lost,
  ];
  const cause = causeOf(map, reach, lost);
  return { cause, points: points.length > 0 ? points : [furthest(map, reach)] };
}

/** `reach` is missing if the search for it was stopped. */
export function explainSealed(
  puzzle: Puzzle,
  reach: Reach | undefined,
  { paint, crop }: Drawing,
): string[] {
  const { map } = puzzle;
  if (!reach) return [`${causeOf(map, reach, [])} The search for the reachable cells was stopped.`];
  const { cause, points } = obstacleOf(puzzle, reach);
  const { platformer } = settingOf(map);
  const scene = marked(map, sceneOf(map, startState(map)), (index, under) =>
    reach.cells[index] && !(platformer && map.cells[index] !== EMPTY)
      ? { symbol: ".", ink: "reachable" }
      : under,
  );
  return [
    ...whatStaysShut(map, reach),
    ...describeMiss(map, reach.miss),
    `${cause} The ${platformer ? "body" : "feet"} ${reach.exact ? "can reach" : "cannot leave"} the cells marked ".":`,
    ...(crop || map.setting?.world
      ? drawExcerpt(map, scene, points[0], paint)
      : drawWhole(map, scene, paint)),
  ];
}

/** `cells` holds every cell that the feet can be in, so what lies beyond it is proven out of reach. */
function causeOf(map: LevelMap, reach: Reach | undefined, lost: readonly Point[]): string {
  const { goals, coins, edges } = settingOf(map);
  if (lost.length > 0) {
    const named = lost.slice(0, MOST_COINS_NAMED).map((it) => describePoint(map, it));
    const more = lost.length > named.length ? [`and ${lost.length - named.length} more`] : [];
    return `${counted(lost.length, "coin")} cannot be reached: ${[...named, ...more].join("; ")}.`;
  }
  const noGoal = goals.size > 0 && reach && ![...goals].some((cell) => reach.cells[cell]);
  if (noGoal && !hasExit({ edges })) return "No goal can be reached.";
  if (coins.size > 0) return "No plan takes every coin and finishes the level.";
  return goals.size > 0 ? "No goal or exit can be reached." : "No way out exists, at any chance.";
}

/** The coins that the feet never touch, nor the head, which may be there if the feet can be below. */
function lostCoins({ map, actions }: Puzzle, { cells }: Reach): number[] {
  const canStand =
    !map.setting?.platformer &&
    (settingOf(map).posture === "standing" || actions.some(({ to }) => to === "standing"));
  const isTouched = (cell: number): boolean =>
    cells[cell] === 1 || (canStand && cells[cell + map.width] === 1);
  return [...settingOf(map).coins].filter((cell) => !isTouched(cell)).sort((a, b) => a - b);
}

/** Where the hero gets no further: the reachable cell nearest to a goal, or else furthest from the start. */
function furthest(map: LevelMap, { cells }: Reach): Point {
  const [goal] = settingOf(map).goals as Iterable<number | undefined>;
  const anchor = goal === undefined ? map.start : pointOf(map, goal);
  let best = { point: map.start, score: -Infinity };
  for (let cell = cells.indexOf(1); cell >= 0; cell = cells.indexOf(1, cell + 1)) {
    const point = pointOf(map, cell);
    const distance = Math.abs(point.x - anchor.x) + Math.abs(point.y - anchor.y);
    const score = goal === undefined ? distance : -distance;
    if (score > best.score) best = { point, score };
  }
  return best.point;
}
