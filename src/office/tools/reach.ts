import type { Puzzle } from "../rules/puzzle.js";
import { applyAction, hasEscaped, indexOf, legalActions, startState } from "../rules/state.js";
import { reachableCells } from "../search/reachable.js";
import type { SearchOptions } from "../search/search.js";

export interface Reach {
  /** 1 for each cell of the map that the feet can be in. */
  readonly cells: Uint8Array;
  /** If not exact, no reachable cell is missing, but some may be too many. */
  readonly exact: boolean;
}

const MOST_STATES = 30_000;
/** Each state holds its own smashed cells, so in a deep shaft few states fill the memory. */
const MOST_CELLS_HELD = 500_000;

/** Tries all states if they are few. Else the search's estimate stands, or it throws `OutOfMemory`. */
export function reachOf(puzzle: Puzzle, options: SearchOptions = {}): Reach {
  const { map, actions } = puzzle;
  const cells = new Uint8Array(map.cells.length);
  const states = [startState(map)];
  const seen = new Set<string>();
  let held = 0;
  for (const state of states) {
    if (states.length > MOST_STATES || held > MOST_CELLS_HELD) {
      const estimate = reachableCells(puzzle, options);
      return { cells: estimate, exact: estimate.every((mark, index) => mark === cells[index]) };
    }
    cells[indexOf(map, state.feet)] = 1;
    for (const action of legalActions(map, state, actions)) {
      const next = applyAction(map, state, action);
      const key = [indexOf(map, next.feet), next.posture, ...[...next.smashed].sort()].join();
      if (hasEscaped(map, next) || seen.has(key)) continue;
      seen.add(key);
      states.push(next);
      held += next.smashed.size;
    }
  }
  return { cells, exact: true };
}
