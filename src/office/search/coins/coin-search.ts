import { settingOf } from "../../rules/map.js";
import type { Puzzle } from "../../rules/puzzle.js";
import { hasEscaped, startState } from "../../rules/state.js";
import type { Limit, Plan } from "../plans.js";
import type { SearchOptions } from "../search.js";
import { Memory, OutOfMemory } from "../stores/memory.js";
import type { Task } from "../task.js";
import { CoinGraph } from "./coin-graph.js";
import { Incumbent } from "./incumbent.js";
import { Planner } from "./planner.js";
import { Prover } from "./prover.js";
import { TourBound } from "./tour-bound.js";

/** The planner's work for each unit of the prover's, before there is a plan and after. */
const SHARE_WITHOUT_PLAN = 2;
const SHARE_WITH_PLAN = 1 / 4;

/** If the prover runs out of memory, the planner goes on alone for this much work. */
const LAST_WORK = 5_000_000;

/** Whether a puzzle needs a `CoinSearch`, which also takes one that has ended before it starts. */
export function needsCoinSearch({ map }: Puzzle): boolean {
  return settingOf(map).coins.size > 0 || hasEscaped(map, startState(map));
}

/**
 * Solves a level with coins by two searches that share the time. The planner finds plans and proves
 * little. The prover raises a lower bound until it meets the best plan.
 */
export class CoinSearch {
  private incumbent?: Incumbent;
  private level?: CoinGraph;
  private prover?: Prover;

  constructor(
    private readonly puzzle: Puzzle,
    private readonly options: SearchOptions,
  ) {}

  /** The best plan so far within the latest limit. */
  get best(): Plan | undefined {
    return this.incumbent?.plan;
  }
  get lowerBound(): number {
    return this.prover?.lowerBound ?? 0;
  }
  get labels(): number {
    return this.prover?.labels ?? 0;
  }

  /** The plan of least effort within a limit, which may only get stricter from call to call. */
  *cheapest(limit: Limit): Task<Plan | undefined> {
    const { puzzle } = this;
    const incumbent = (this.incumbent = new Incumbent(puzzle.map, limit));
    if (hasEscaped(puzzle.map, startState(puzzle.map))) {
      incumbent.offer([]);
      return incumbent.plan;
    }
    const level = (this.level ??= yield* CoinGraph.of(
      puzzle,
      new Memory(this.options.memoryBytes),
    ));
    if (level.placesOf.some((places) => places.length === 0)) return undefined;
    this.prover ??= new Prover(level, yield* TourBound.of(level));
    const planning = new Planner(puzzle, level, incumbent).run();
    try {
      yield* share(this.prover.run(incumbent), planning, incumbent);
    } catch (error) {
      if (!(error instanceof OutOfMemory)) throw error;
      let work = 0;
      for (const slice of planning) {
        if ((work += slice) > LAST_WORK) break;
        yield slice;
      }
      throw error;
    }
    return incumbent.plan;
  }
}

/** Runs both tasks until one of them ends. */
function* share(proving: Task, planning: Task, incumbent: Incumbent): Task {
  for (let owed = 0; ;) {
    const isPlanning: boolean = owed > 0;
    const slice = (isPlanning ? planning : proving).next();
    if (slice.done) return;
    const rate = incumbent.plan ? SHARE_WITH_PLAN : SHARE_WITHOUT_PLAN;
    owed += isPlanning ? -slice.value : rate * slice.value;
    yield slice.value;
  }
}
