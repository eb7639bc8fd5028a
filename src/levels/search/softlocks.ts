import type { Action, Condition } from "../rules/action.js";
import { SMASHABLE } from "../rules/cell-kinds.js";
import { settingOf } from "../rules/map.js";
import type { Puzzle } from "../rules/puzzle.js";
import { hasEscaped, stands, startState, supportsOf } from "../rules/state.js";
import { Regions } from "./engines/regions/regions.js";
import { Components } from "./engines/softlocks/components.js";
import { DeadEnds, type Footing } from "./engines/softlocks/dead-ends.js";
import { findKeyedSoftlocks, type Judged } from "./engines/softlocks/keyed.js";
import { Safety } from "./engines/softlocks/safety.js";
import { SureSafety } from "./engines/softlocks/sure-safety.js";
import { Survey } from "./engines/softlocks/survey.js";
import { Walk } from "./engines/softlocks/walk.js";
import { pruneUnreachable } from "./heuristics/reach.js";
import { type Search, searchFor, type SearchOptions, type Status, statusOf } from "./search.js";
import { Memory } from "./stores/memory.js";
import { LevelTask, type View } from "./task/level-task.js";
import { prepareMoves, taskOf } from "./task/task-of.js";
import { DEAD } from "./task/task.js";
import { inTurns, until, type Work } from "./work.js";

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

/** In a task without keys, two searches take turns. One reasons by cases and is quick. The other looks at whole states, and is complete. */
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

  *run(): Work {
    const { map } = this.puzzle;
    if (hasEscaped(map, startState(map))) return;
    yield* prepareMoves(map);
    if (settingOf(map).softlocks === "strict") yield* this.search({});
    yield* this.search({ death: DEAD });
  }

  private *search(view: View): Work {
    const { puzzle, options } = this;
    const memory = new Memory(options.memoryBytes);
    const task = taskOf({ ...puzzle, chance: 0 }, memory, view);
    const supports = view.death === undefined ? supportsOf(puzzle.map, puzzle.actions) : [];
    const isJudged: Judged = (place, values) =>
      supports.length === 0 || stands(task.map, task.stateOf(place, [...values]), supports);
    if (task.keys) {
      const judge = supports.length > 0 ? isJudged : undefined;
      return yield* findKeyedSoftlocks(task, judge, options.everywhere ?? false, this);
    }
    if (!task.has([...Walk.ASSUMES, ...Components.ASSUMES]))
      throw new Error("no search for softlocks fits this level");
    yield* pruneUnreachable(task, memory);
    const deadEnds = new DeadEnds(yield* Regions.of(task), footingOf(task, supports));
    const survey = new Survey(deadEnds, isJudged, options.everywhere ?? false, this);
    const { sets, coins } = survey;
    let isOver = false;
    function* byCases(): Work {
      yield* deadEnds.search((edges) => survey.confirm(edges));
      const hasCells = task.map.cells.includes(SMASHABLE);
      if (
        !deadEnds.isInDoubt ||
        (hasCells && (yield* survey.run(new SureSafety(deadEnds, sets, coins))))
      )
        isOver = true;
    }
    function* byStates(): Work {
      if (!(yield* survey.run(new Safety(puzzle, task, sets, coins))))
        throw new Error("the search for softlocks cannot be refined");
      isOver = true;
    }
    const turns = [
      { work: byCases(), share: () => (deadEnds.isInDoubt ? 2 : 8) },
      { work: byStates(), share: () => 1 },
    ];
    yield* until(() => isOver, inTurns(turns));
  }
}

/** To smash a cell never gives the hero something to stand on. */
export function footingOf(task: LevelTask, supports: readonly Condition[]): Footing {
  const { map } = task;
  const standsWith = (smashed: ReadonlySet<number>) => (place: number) =>
    supports.length === 0 || stands(map, { ...task.stateOf(place, []), smashed }, supports);
  const all = supports.length === 0 ? [] : [...map.cells.keys()];
  const smashable = new Set(all.filter((cell) => map.cells[cell] === SMASHABLE));
  return { mayStand: standsWith(new Set()), surelyStands: standsWith(smashable) };
}
