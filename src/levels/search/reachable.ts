import { settingOf } from "../rules/map.js";
import type { Puzzle } from "../rules/puzzle.js";
import { BestFirst, NO_NODE } from "./engines/best-first.js";
import { Sweep } from "./engines/sweep/sweep.js";
import { plainCostsOf } from "./heuristics/cost-function.js";
import { reach } from "./heuristics/reach.js";
import { Run } from "./run.js";
import type { SearchOptions } from "./search.js";
import { Memory } from "./stores/memory.js";
import { START, type Task } from "./task/task.js";
import { SLICE, type Work } from "./work.js";

export interface Reach {
  /** 1 for each cell of the map that the feet can be in. */
  readonly cells: Uint8Array;
  /** If not exact, no reachable cell is missing, but some may be too many. */
  readonly exact: boolean;
}

const EXHAUSTIVE_STATES = 5000;

/** Sweeps after the first share about a second. */
const MOST_WORK = 250_000;

/** Whether the feet can be at a place, and whether that is exact. */
type Places = readonly [isReached: (place: number) => boolean, exact: boolean];

/** Where the feet can get at any effort and chance, for a picture. */
export function* reachOf({ map, actions }: Puzzle, options: SearchOptions = {}): Work<Reach> {
  // Without coins and goals, the hero walks on through them.
  const setting = { ...settingOf(map), coins: new Set<number>(), goals: new Set<number>() };
  const memory = new Memory(options.memoryBytes);
  const run = new Run({ map: { ...map, setting }, actions, chance: 0 }, memory);
  const { task } = run;
  const enumerated = yield* memory.lend((part) => enumeratedPlaces(task, part));
  const [isReached, exact] = enumerated ?? (yield* sweptPlaces(run));
  memory.charge(map.cells.length);
  const cells = new Uint8Array(map.cells.length);
  for (let fact = START; fact < task.factCount; fact++)
    if (!task.isVariable(fact) && isReached(fact)) cells[task.cellIndex(fact)] = 1;
  return { cells, exact };
}

function* enumeratedPlaces(task: Task, memory: Memory): Work<Places | undefined> {
  const search = new BestFirst(task, memory).start();
  const places = new Set<number>();
  for (let count = 1, node; (node = search.next()) !== NO_NODE; count++) {
    if (count > EXHAUSTIVE_STATES) return undefined;
    if (count % (SLICE / 2) === 0) yield SLICE;
    places.add(search.place(node));
    search.expand(node);
  }
  return [(place) => places.has(place), true];
}

/** The places settled by the last sweep to finish. Each has higher limits than the one before. */
function* sweptPlaces({ task, sweeps: { limits } }: Run): Work<Places> {
  if (!task.has(Sweep.ASSUMES)) {
    const { facts } = yield* reach(task, task.memory);
    return [(place) => facts[place] === 1, false];
  }
  const costFunction = plainCostsOf(task.actions).effort;
  for (let last: Sweep | undefined, work = 0; ;) {
    const sweep = new Sweep(task, costFunction, limits, "optimistic");
    for (const slice of sweep.run(Infinity, "at the horizon")) {
      if (last && (work += slice) > MOST_WORK) return [last.open.isSettled.bind(last.open), false];
      yield slice;
    }
    const guesses: number[] = [];
    for (let fact = START; fact < task.factCount; fact++)
      if (!task.isVariable(fact) && sweep.open.isGuessed(fact)) guesses.push(fact);
    if (guesses.length === 0) return [(place) => sweep.open.isSettled(place), true];
    last?.memory.free();
    last?.lowerBounds.release();
    last = sweep;
    limits.refine(guesses);
  }
}
