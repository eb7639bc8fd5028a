import type { Puzzle } from "../rules/puzzle.js";
import { Flood } from "./flood.js";
import { type Graph, START } from "./graph.js";
import { scalesOf } from "./scale.js";
import { Survey, type SurveyOptions } from "./survey.js";
import { Sweep } from "./sweep.js";
import { finish } from "./task.js";

const FLOOD_STATES = 5000;

/** Sweeps after the first share about a second. */
const MOST_WORK = 1_000_000;

/**
 * For each cell of the map, 1 if the feet can get there at any effort and chance. It is meant for a
 * picture: no cell that can be reached is left out, but in deep rubble a few that could not quickly
 * be ruled out may be in.
 */
export function reachableCells(puzzle: Puzzle, options: SurveyOptions = {}): Uint8Array {
  const survey = new Survey({ ...puzzle, chance: 0 }, options);
  const { graph } = survey;
  const cells = new Uint8Array(puzzle.map.cells.length);
  for (const place of floodedPlaces(graph) ?? sweptPlaces(survey)) {
    cells[graph.y(place) * puzzle.map.width + graph.x(place)] = 1;
  }
  return cells;
}

function floodedPlaces(graph: Graph): number[] | undefined {
  const flood = new Flood(graph);
  finish(flood.run(FLOOD_STATES));
  const { states } = flood;
  if (!flood.isShutIn) return undefined;
  return Array.from({ length: states.count }, (_, state) => states.place(state));
}

/** The places of the last sweep that ends. Each is more patient than the one before. */
function sweptPlaces({ graph, patience }: Survey): number[] {
  const scale = scalesOf(graph.actions).effort;
  let places: number[] | undefined;
  for (let work = 0; ;) {
    const sweep = new Sweep(graph, scale, patience, "hopeful");
    for (const slice of sweep.run(Infinity, "at the horizon")) {
      if (places && (work += slice) > MOST_WORK) return places;
    }
    places = [];
    for (let fact = START; fact < graph.factCount; fact++) {
      if (sweep.agenda.isSettled(fact) && !graph.isCell(fact)) places.push(fact);
    }
    const guesses = places.filter((place) => sweep.agenda.isGuessed(place));
    if (guesses.length === 0) return places;
    sweep.release();
    sweep.arrivals.release();
    patience.blame(guesses);
  }
}
