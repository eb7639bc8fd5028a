import type { Puzzle } from "../rules/puzzle.js";
import { ExhaustiveSearch } from "./forward/exhaustive.js";
import { type Graph, START } from "./graph/graph.js";
import { plainCostsOf } from "./bounds/cost-function.js";
import { SearchContext, type ContextOptions } from "./context.js";
import { Sweep } from "./sweep/sweep.js";
import type { Task } from "./task.js";

export interface Reach {
  /** 1 for each cell of the map that the feet can be in. */
  readonly cells: Uint8Array;
  /** If not exact, no reachable cell is missing, but some may be too many. */
  readonly exact: boolean;
}

interface Places {
  readonly places: readonly number[];
  readonly exact: boolean;
}

const BYTES_PER_PLACE = 16;
const EXHAUSTIVE_STATES = 5000;

/** Sweeps after the first share about a second. */
const MOST_WORK = 250_000;

/** Where the feet can get at any effort and chance, for a picture. */
export function* reachOf(puzzle: Puzzle, options: ContextOptions = {}): Task<Reach> {
  const context = new SearchContext({ ...puzzle, chance: 0 }, options);
  const { graph } = context;
  const { places, exact } = (yield* enumeratedPlaces(graph)) ?? (yield* sweptPlaces(context));
  graph.memory.charge(puzzle.map.cells.length);
  const cells = new Uint8Array(puzzle.map.cells.length);
  for (const place of places) cells[graph.y(place) * puzzle.map.width + graph.x(place)] = 1;
  return { cells, exact };
}

function* enumeratedPlaces(graph: Graph): Task<Places | undefined> {
  const exhaustive = new ExhaustiveSearch(graph);
  yield* exhaustive.run(EXHAUSTIVE_STATES);
  const { states } = exhaustive;
  if (!exhaustive.isShutIn) return undefined;
  const places = Array.from({ length: states.count }, (_, state) => states.place(state));
  return { places, exact: true };
}

/** The places settled by the last sweep to finish. Each has higher limits than the one before. */
function* sweptPlaces({ graph, limits }: SearchContext): Task<Places> {
  const costFunction = plainCostsOf(graph.actions).effort;
  let places: number[] | undefined;
  let work = 0;
  for (;;) {
    const sweep = new Sweep(graph, costFunction, limits, "optimistic");
    for (const slice of sweep.run(Infinity, "at the horizon")) {
      if (places && (work += slice) > MOST_WORK) return { places, exact: false };
      yield slice;
    }
    graph.memory.charge(BYTES_PER_PLACE * (graph.factCount - (places?.length ?? 0)));
    places = [];
    for (let fact = START; fact < graph.factCount; fact++) {
      if (sweep.open.isSettled(fact) && !graph.isCell(fact)) places.push(fact);
    }
    const guesses = places.filter((place) => sweep.open.isGuessed(place));
    if (guesses.length === 0) return { places, exact: true };
    sweep.release();
    sweep.lowerBounds.release();
    limits.refine(guesses);
  }
}
