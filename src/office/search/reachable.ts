import type { Puzzle } from "../rules/puzzle.js";
import { Flood } from "./forward/exhaustive.js";
import { type Graph, START } from "./graph/graph.js";
import { scalesOf } from "./bounds/cost-function.js";
import { Survey, type SurveyOptions } from "./context.js";
import { Sweep } from "./sweep/sweep.js";
import { finish } from "./task.js";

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

const FLOOD_STATES = 5000;

/** Sweeps after the first share about a second. */
const MOST_WORK = 250_000;

/** Where the feet can get at any effort and chance, for a picture. It may throw `OutOfMemory`. */
export function reachOf(puzzle: Puzzle, options: SurveyOptions = {}): Reach {
  const survey = new Survey({ ...puzzle, chance: 0 }, options);
  const { graph } = survey;
  const { places, exact } = floodedPlaces(graph) ?? sweptPlaces(survey);
  const cells = new Uint8Array(puzzle.map.cells.length);
  for (const place of places) cells[graph.y(place) * puzzle.map.width + graph.x(place)] = 1;
  return { cells, exact };
}

function floodedPlaces(graph: Graph): Places | undefined {
  const flood = new Flood(graph);
  finish(flood.run(FLOOD_STATES));
  const { states } = flood;
  if (!flood.isShutIn) return undefined;
  const places = Array.from({ length: states.count }, (_, state) => states.place(state));
  return { places, exact: true };
}

/** The places of the last sweep that ends. Each is more patient than the one before. */
function sweptPlaces({ graph, patience }: Survey): Places {
  const scale = scalesOf(graph.actions).effort;
  let places: number[] | undefined;
  let work = 0;
  for (;;) {
    const sweep = new Sweep(graph, scale, patience, "hopeful");
    for (const slice of sweep.run(Infinity, "at the horizon")) {
      if (places && (work += slice) > MOST_WORK) return { places, exact: false };
    }
    places = [];
    for (let fact = START; fact < graph.factCount; fact++) {
      if (sweep.agenda.isSettled(fact) && !graph.isCell(fact)) places.push(fact);
    }
    const guesses = places.filter((place) => sweep.agenda.isGuessed(place));
    if (guesses.length === 0) return { places, exact: true };
    sweep.release();
    sweep.arrivals.release();
    patience.blame(guesses);
  }
}
