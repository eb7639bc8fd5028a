/** Where a plan goes, what it smashes and which coins it takes. */
import type { Action, Offset, Posture, Spot } from "../rules/action.js";
import { EMPTY, kindMeets, SMASHABLE } from "../rules/cell-kinds.js";
import { isInside, type LevelMap, type Point, settingOf } from "../rules/map.js";
import { movesOf } from "../rules/platformer/moves.js";
import { trueSpot } from "../rules/platformer/physics.js";
import { indexOf, outcomeOf, pointOf, shifted, startState, type State } from "../rules/state.js";
import { type Glyph, legendOf, marked, type Scene, sceneOf, SMASHED } from "./picture.js";
import { rounded } from "./svg.js";

/** The hero at the start or after an action. */
export interface Waypoint extends Point {
  readonly posture: Posture;
  /** What the action that led here smashed. */
  readonly smashed: readonly Point[];
  /** If that action was a jump, the cells that the feet passed through on the way, in order. */
  readonly through?: readonly Point[];
  /** If it was a platformer's flight, the feet at each frame, in fractions of cells. */
  readonly arc?: readonly Point[];
  /** Whether the hero came by a link, and so through no cell between. */
  readonly isLinked?: true;
  /** The coins that are taken here, if there are any. */
  readonly coins?: readonly Point[];
}

type Way = Pick<Waypoint, "smashed" | "through" | "arc" | "isLinked">;

/** The start, and then one waypoint for each action. The plan must be legal. */
export function routeOf(map: LevelMap, plan: readonly Action[]): Waypoint[] {
  const { coins } = settingOf(map);
  const taken = new Set<number>();
  const arrive = (feet: Spot, posture: Posture, touched: readonly number[], way: Way): Waypoint => {
    const fresh = touched.filter((cell) => coins.has(cell) && taken.size < taken.add(cell).size);
    const { x, y } = trueSpot(feet);
    return {
      x,
      y,
      posture,
      ...way,
      ...(fresh.length > 0 && { coins: fresh.map((cell) => pointOf(map, cell)) }),
    };
  };
  const flights = new Map<Action, Offset[]>();
  const start = startState(map);
  const route = [arrive(start.feet, start.posture, [...start.taken], { smashed: [] })];
  let { feet } = start;
  const place = (offset: Offset): Point => shifted(feet, offset);
  for (const action of plan) {
    if (action.family !== undefined && !flights.has(action))
      flights.set(action, flightOf(map, action));
    const outcome = outcomeOf(map, { feet, taken }, action);
    const arc = arcOf(map, action, outcome.finish?.frame);
    const through = flights.get(action)?.map(place) ?? cellsAlong(arc).slice(1, -1);
    const way: Way = {
      smashed: action.smashes.map(place),
      ...(through.length > 0 && { through }),
      ...(arc.length > 0 && { arc }),
      ...(action.uses?.sort === "link" && { isLinked: true }),
    };
    ({ feet } = outcome);
    route.push(arrive(feet, action.to, outcome.touched, way));
  }
  return route;
}

/** The feet at each frame of a platformer's flight, in the units of a waypoint. */
export function arcOf(map: LevelMap, { flight }: Action, lastFrame = Infinity): Point[] {
  const { platformer } = settingOf(map);
  const arc = platformer && flight ? movesOf(platformer).arcOf(flight) : [];
  const wraps = settingOf(map).edges.left === "wrap";
  return Array.from({ length: Math.min(arc.length / 2, lastFrame + 1) }, (_, frame) => {
    const x = wraps
      ? arc[2 * frame] - map.width * Math.floor(arc[2 * frame] / map.width)
      : arc[2 * frame];
    return { x: rounded(x - 0.5), y: rounded(arc[2 * frame + 1] - 1) };
  });
}

function cellsAlong(arc: readonly Point[]): Point[] {
  const cells = arc.map(({ x, y }) => ({ x: Math.round(x) + 0, y: Math.ceil(y - 0.5) + 0 }));
  return cells.filter(({ x, y }, at) => x !== cells[at - 1]?.x || y !== cells[at - 1].y);
}

const NEIGHBOURS = [
  [0, -1],
  [1, 0],
  [-1, 0],
  [0, 1],
  [1, -1],
  [-1, -1],
  [1, 1],
  [-1, 1],
] as const;

/**
 * The cells between the two ends of a jump. An action keeps only the cells that must be open, so
 * this is a shortest way through those in which the whole body fits, by breadth-first search.
 */
function flightOf(map: LevelMap, { conditions, move, from }: Action): Offset[] {
  const { kinds } = settingOf(map);
  const key = (dx: number, dy: number): string => `${dx},${dy}`;
  const open = conditions.filter(({ need }) => kindMeets(kinds, EMPTY, need));
  const clear = new Set([key(0, 0), key(0, -1), ...open.map(({ dx, dy }) => key(dx, dy))]);
  const fits = new Set(
    open
      .filter(({ dx, dy }) => from === "crouching" || clear.has(key(dx, dy - 1)))
      .map(({ dx, dy }) => key(dx, dy)),
  );
  const ways: Offset[][] = [[]];
  for (const way of ways) {
    const last = way.at(-1) ?? { dx: 0, dy: 0 };
    for (const [right, down] of NEIGHBOURS) {
      const [dx, dy] = [last.dx + right, last.dy + down];
      if (dx === move.dx && dy === move.dy) return way;
      if (fits.delete(key(dx, dy))) ways.push([...way, { dx, dy }]);
    }
  }
  return [];
}

/**
 * The map, marked with each cell that the feet visit and each cell that is smashed. Coins and goals
 * stay in sight. The hero and the fixtures are drawn as in one state, by default the start.
 */
export function routeScene(
  map: LevelMap,
  route: readonly Waypoint[],
  hero?: Partial<State>,
): Scene {
  const [trodden, smashed] = [new Uint8Array(map.cells.length), new Uint8Array(map.cells.length)];
  const tread = (point: Point): unknown =>
    isInside(map, point) && (trodden[indexOf(map, point)] = 1);
  for (const waypoint of route) {
    tread(waypoint);
    waypoint.through?.forEach(tread);
    for (const cell of waypoint.smashed) smashed[indexOf(map, cell)] = 1;
  }
  const mark = (index: number, under: Glyph): Glyph => {
    if (!trodden[index]) return smashed[index] ? SMASHED : under;
    return smashed[index] ? { symbol: "X", ink: "smashed" } : { symbol: "*", ink: "route" };
  };
  const state = { ...startState(map), ...hero };
  return marked(map, sceneOf(map, state), mark);
}

/** What the symbols of `routeScene` mean. */
export function routeLegend(
  map: LevelMap,
  hero = { posture: settingOf(map).posture, label: "start" },
): string {
  const canSmash = !map.setting || map.cells.includes(SMASHABLE);
  return [
    `${hero.posture === "standing" ? "o|" : "%"} ${hero.label}`,
    "* route",
    ...(canSmash ? ["x smashed", "X smashed, and on the route"] : []),
    ...legendOf(map),
  ].join("   ");
}
