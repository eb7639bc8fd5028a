import type { Action } from "../rules/action.js";
import { SMASHABLE } from "../rules/cell-kinds.js";
import { settingOf } from "../rules/map.js";
import type { Puzzle } from "../rules/puzzle.js";
import { effortOf, replay } from "../rules/replay.js";
import { hasEscaped, startState } from "../rules/state.js";
import { States } from "./forward/states.js";
import { START } from "./graph/graph.js";
import type { Search, SearchOptions, Status } from "./search.js";
import { placesAtRisk } from "./softlocks/always-safe.js";
import { Hazards } from "./softlocks/hazards.js";
import { Safety } from "./softlocks/safety.js";
import { Walk } from "./softlocks/walk.js";
import { Memory } from "./stores/memory.js";
import { searchFor, SLICE, statusOf, type Task } from "./task.js";

export interface SoftlockBounds {
  /** `optimal` means that there is a softlock, and `hopeless` that there is none. */
  readonly status: Status;
  /** A way into a softlock. It is a cheapest one if the search has ended. */
  readonly plan: readonly Action[] | null;
  /** 1 for each cell of the map where the feet are in a softlock found so far. */
  readonly cells: Uint8Array;
  readonly labels: number;
}

export interface SoftlockOptions extends SearchOptions {
  /** Go on after the cheapest softlock, to mark the cells of all others. */
  readonly everywhere?: boolean;
}

/**
 * Searches for a state that the hero can reach, and from which the hero can neither finish nor die. In a
 * strict game it also looks for one in which the hero stands, and cannot finish.
 */
export function createSoftlockSearch(
  puzzle: Puzzle,
  options: SoftlockOptions = {},
): Search<SoftlockBounds> {
  const search = new SoftlockSearch(puzzle, options);
  return searchFor(search.run(), (stage) => {
    const { plan, cells, labels } = search;
    return { status: statusOf(stage, plan !== null), plan, cells, labels };
  });
}

/**
 * Visits the states in order of effort, and asks of each whether it is safe.
 *
 * To keep the states few, it tracks only some of the coins, and takes each other coin to be left
 * unless it cannot be avoided. More coins left can only make a state less safe, so no softlock is
 * missed. One that is found is replayed with all its coins; if it is then safe, the coins that made
 * the difference are tracked and the search starts again.
 */
class SoftlockSearch {
  plan: readonly Action[] | null = null;
  readonly cells: Uint8Array;
  labels = 0;

  constructor(
    private readonly puzzle: Puzzle,
    private readonly options: SoftlockOptions,
  ) {
    this.cells = new Uint8Array(puzzle.map.cells.length);
  }

  *run(): Task {
    const { map } = this.puzzle;
    if (hasEscaped(map, startState(map))) return;
    if (settingOf(map).softlocks === "strict") yield* this.search(false);
    yield* this.search(true);
  }

  private *search(mayDie: boolean): Task {
    const { puzzle, options } = this;
    const level = yield* Hazards.of(puzzle, new Memory(options.memoryBytes), mayDie);
    const states = new States(level.graph, START);
    const safety = new Safety(puzzle, level, states);
    const unavoidable = yield* level.unavoidableCoins();
    const atRisk = puzzle.map.cells.includes(SMASHABLE) ? yield* placesAtRisk(level) : undefined;
    for (let tracked = 0n, more = -1n; more !== 0n; tracked |= more) {
      const walk = new Walk(level, states, tracked, atRisk);
      more = yield* this.visitAll(walk, level, safety, unavoidable);
      walk.release();
    }
  }

  /** Returns the coins that must be tracked too, or none if the search is over. */
  private *visitAll(
    walk: Walk,
    level: Hazards,
    safety: Safety,
    unavoidable: readonly (bigint | undefined)[],
  ): Task<bigint> {
    const { graph } = level;
    let least = this.plan ? effortOf(this.plan) : Infinity;
    for (let label = walk.next(); label >= 0; label = walk.next()) {
      const isCheaper = walk.effort(label) < least;
      if (!isCheaper && !this.options.everywhere) break;
      if (++this.labels % (SLICE / 4) === 0) yield SLICE;
      const state = walk.state(label);
      const place = walk.place(label);
      const left = level.allCoins & ~(walk.taken(label) | (unavoidable[place] ?? 0n));
      if (left === 0n && level.isEnd(place)) continue;
      const isNews = isCheaper || this.cells[graph.cellIndex(place)] === 0;
      if (isNews && !(yield* safety.isSafe(state, left))) {
        if (isCheaper || level.coins.length > 0) {
          const plan = walk.edgesTo(label).map((edge) => graph.actions[graph.action(edge)]);
          yield plan.length;
          const end = replay(graph.map, plan).state;
          const overlooked = left & level.maskOf(end.taken);
          // With all its coins, this way ended the level before it came here.
          if (hasEscaped(graph.map, end)) return overlooked || level.allCoins & ~walk.taken(label);
          if (overlooked !== 0n && (yield* safety.isSafe(state, left & ~overlooked))) {
            const lost = overlooked & ~(safety.components.known(state)?.coinsAhead ?? 0n);
            return lost === 0n ? overlooked : lost;
          }
          if (isCheaper) [this.plan, least] = [plan, effortOf(plan)];
        }
        this.cells[graph.cellIndex(place)] = 1;
        if (!this.options.everywhere) break;
      }
      walk.expand(label);
    }
    return 0n;
  }
}
