import type { Puzzle } from "../../rules/puzzle.js";
import { hasEscaped, startState } from "../../rules/state.js";
import type { Limit, Plan } from "../plans.js";
import type { SearchOptions } from "../search.js";
import { Memory, OutOfMemory } from "../stores/memory.js";
import { inTurns, type Task, within } from "../task.js";
import { CoinGraph } from "./coin-graph.js";
import { Incumbent } from "./incumbent.js";
import { Planner } from "./planner.js";
import { Prover } from "./prover.js";
import { refutes } from "./refuter.js";
import { TourBound } from "./tour-bound.js";

/** The planner's work for each unit of the prover's, before there is a plan and after. */
const SHARE_WITHOUT_PLAN = 2;
const SHARE_WITH_PLAN = 1 / 3;

/** If the prover runs out of memory, the planner goes on alone for this much work. */
const LAST_WORK = 5_000_000;

/** Whether a puzzle needs a `CoinSearch`, which also takes one that has ended before it starts. */
export function needsCoinSearch({ map }: Puzzle): boolean {
  if (!map.setting) return false;
  return map.setting.coins.size > 0 || hasEscaped(map, startState(map));
}

/**
 * Solves a level with coins by two searches that share the time. The planner finds plans and proves
 * nothing. The prover raises a lower bound until it meets the best plan.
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
      true,
    ));
    if (level.placesOf.some((places) => places.length === 0)) return undefined;
    const prover = (this.prover ??= new Prover(level, yield* TourBound.of(level)));
    const takeHint = (): readonly number[] | undefined => {
      const { order } = prover;
      prover.order = undefined;
      return order;
    };
    const planning = this.planUnlessRefuted(new Planner(puzzle, level, incumbent, takeHint), level);
    try {
      const share = (): number => (incumbent.plan ? SHARE_WITH_PLAN : SHARE_WITHOUT_PLAN);
      yield* inTurns(prover.run(incumbent), planning, share);
    } catch (error) {
      if (!(error instanceof OutOfMemory)) throw error;
      yield* within(LAST_WORK, planning);
      throw error;
    }
    return incumbent.plan;
  }

  /** Ends only if a complete search proves that some coins, on which the planner failed, leave no plan. */
  private *planUnlessRefuted(planner: Planner, { cells, graph }: CoinGraph): Task {
    for (const work of planner.run()) {
      yield work;
      const suspects = planner.suspects.pop()?.map((coin) => cells[coin]);
      if (!suspects || this.best) continue;
      const refuter = refutes(this.puzzle, suspects, graph.memory.spare);
      if ((yield* within(2 * planner.legWork, refuter)) === true) return;
    }
  }
}
