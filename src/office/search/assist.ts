/** More searches, which join in on a map where sweeps keep ending in guesses. */
import type { Puzzle } from "../rules/puzzle.js";
import { polished } from "./any-plan.js";
import { plainCostsOf } from "./bounds/cost-function.js";
import type { ContextOptions, SearchContext } from "./context.js";
import { greedyPlan } from "./forward/greedy.js";
import { pruneGraph } from "./forward/pruning.js";
import { OUTSIDE } from "./graph/graph.js";
import { makePlan } from "./plans.js";
import { Memory, OutOfMemory } from "./stores/memory.js";
import { inTurns, type Task } from "./task.js";

/** The work of the pruning, and of the greedy search, for each unit of the main search's. */
const PRUNING_SHARE = 4;
const GREEDY_SHARE = 1;

/** Enough to prune most small maps without a pause. */
const PRUNING_HEAD_START = 20_000;

/** The share of the spare memory that the greedy search may use. */
const GREEDY_MEMORY = 1 / 4;

/**
 * Runs the main search of a context. Once that has wasted enough work, the graph is pruned by
 * mutexes, and then a greedy search looks for any plan. Either may prove that there is none, which
 * ends the search, as does `isSettled`.
 */
export function* assisted(
  main: Task,
  context: SearchContext,
  puzzle: Puzzle,
  options: ContextOptions,
  isSettled: () => boolean = () => false,
): Task {
  while (!context.isStruggling) {
    const slice = main.next();
    if (slice.done) return;
    yield slice.value;
  }
  const { graph } = context;
  const mainUntilSettled = until(isSettled, main);
  const pruning = pruneGraph(graph);
  const ended = yield* inTurns(mainUntilSettled, pruning, () => PRUNING_SHARE, PRUNING_HEAD_START);
  if (ended === "first") return;
  if (graph.firstInto(OUTSIDE) < 0) return;
  let isHopeless = false;
  const greedy = findPlan(context, puzzle, options, () => (isHopeless = true));
  if ((yield* inTurns(mainUntilSettled, greedy, () => GREEDY_SHARE)) === "first" || isHopeless)
    return;
  yield* mainUntilSettled;
}

function* until(isOver: () => boolean, task: Task): Task {
  for (const slice of task) {
    yield slice;
    if (isOver()) return;
  }
}

function* findPlan(
  context: SearchContext,
  puzzle: Puzzle,
  options: ContextOptions,
  onHopeless: () => void,
): Task {
  const { graph } = context;
  const memoryBytes = GREEDY_MEMORY * graph.memory.spare;
  graph.memory.charge(memoryBytes);
  try {
    const edges = yield* greedyPlan(graph, new Memory(memoryBytes));
    if (!edges) return onHopeless();
    context.keep(edges);
    const { effort } = plainCostsOf(puzzle.actions);
    const plan = yield* polished(puzzle, graph, edges, effort, { ...options, memoryBytes });
    context.plans.push(makePlan(plan));
  } catch (error) {
    if (!(error instanceof OutOfMemory)) throw error;
  } finally {
    graph.memory.charge(-memoryBytes);
  }
}
