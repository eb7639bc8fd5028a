import type { Puzzle } from "../../rules/puzzle.js";
import { replay } from "../../rules/replay.js";
import { isLegal, smashableOnly } from "../any-plan.js";
import { Memory, OutOfMemory } from "../stores/memory.js";
import { type Task, within } from "../task.js";
import { CoinGraph } from "./coin-graph.js";
import { Incumbent } from "./incumbent.js";
import { Prover } from "./prover.js";
import { TourBound } from "./tour-bound.js";

const POLISHING_WORK = 60_000;

/**
 * Large neighbourhood search: looks for the best plan that smashes only cells that the incumbent
 * does. With so few, the prover is often quick.
 */
export function* polish(puzzle: Puzzle, incumbent: Incumbent, memoryBytes: number): Task {
  const { plan } = incumbent;
  if (!plan) return;
  const map = smashableOnly(puzzle.map, replay(puzzle.map, plan.actions).state.smashed);
  if (!isLegal(map, plan.actions)) return;
  const rival = new Incumbent(map, incumbent.limit);
  rival.offer(plan.actions);
  try {
    const level = yield* CoinGraph.of({ ...puzzle, map }, new Memory(memoryBytes), false);
    yield* within(POLISHING_WORK, new Prover(level, yield* TourBound.of(level)).run(rival));
  } catch (error) {
    if (!(error instanceof OutOfMemory)) throw error;
  }
  if (rival.plan && isLegal(puzzle.map, rival.plan.actions)) incumbent.offer(rival.plan.actions);
}
