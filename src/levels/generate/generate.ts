import { InputError } from "../../base/errors.js";
import { randomStream } from "../../base/random.js";
import type { Action } from "../rules/action.js";
import type { LevelMap } from "../rules/map.js";
import { MOST_CELLS } from "../formats/map-rows.js";
import { type Search, searchFor, type SearchOptions } from "../search/search.js";
import { type Work } from "../search/work.js";
import type { EffortRange, Order } from "./order.js";
import { makePuzzle } from "./puzzle.js";
import { makeRubble, makeTower } from "./solvable.js";

export const FAMILIES = ["tower", "rubble", "puzzle"] as const;

export type Family = (typeof FAMILIES)[number];

export interface Request {
  readonly family: Family;
  readonly width: number;
  readonly height: number;
  readonly seed: number;
  readonly actions: readonly Action[];
  /** The P at which the map must be solvable. */
  readonly chance?: number;
  /** For `puzzle`: where its least effort must lie. */
  readonly effort?: EffortRange;
}

export interface Generated {
  /** `stopped`: memory ran out. `failed`: the generator gave up, though such a map may exist. */
  readonly status: "searching" | "stopped" | "done" | "failed";
  readonly map: LevelMap | null;
  readonly chance: number;
}

interface Maker {
  readonly make: (order: Order) => Work<LevelMap | null>;
  readonly smallest: readonly [width: number, height: number];
  readonly mostCells: number;
}

const MAKERS: Readonly<Record<Family, Maker>> = {
  tower: { make: makeTower, smallest: [8, 6], mostCells: MOST_CELLS },
  rubble: { make: makeRubble, smallest: [4, 4], mostCells: 100_000 },
  puzzle: { make: makePuzzle, smallest: [6, 5], mostCells: 1000 },
};

/** Wider rubble takes so many smashes that a plan's chance is seldom even 1%, so P defaults to 0. */
const WIDEST_RUBBLE_WITH_A_CHANCE = 60;

/** A search for a solvable map. */
export function createGenerator(request: Request, options: SearchOptions = {}): Search<Generated> {
  const { family, width, height, seed, actions, effort = { least: 0, most: Infinity } } = request;
  checkSize(request);
  const chance =
    request.chance ?? (family === "rubble" && width > WIDEST_RUBBLE_WITH_A_CHANCE ? 0 : 1);
  const order = { width, height, chance, actions, effort, random: randomStream(seed), options };
  let map: LevelMap | null = null;
  function* make(): Work {
    map = yield* MAKERS[family].make(order);
  }
  return searchFor(make(), (stage) => {
    const status = stage === "running" ? "searching" : stage === "done" && !map ? "failed" : stage;
    return { status, map, chance };
  });
}

function checkSize({ family, width, height }: Request): void {
  const { smallest, mostCells } = MAKERS[family];
  if (width >= smallest[0] && height >= smallest[1] && width * height <= mostCells) return;
  const message = `a ${family} map is at least ${smallest.join("x")} and has at most ${mostCells} cells`;
  throw new InputError("bad-size", `${message}, so it cannot be ${width}x${height}`);
}
