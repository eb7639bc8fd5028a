/** More searches, which join in on a map where sweeps keep ending in guesses. */
import type { Puzzle } from "../rules/puzzle.js";
import { polished } from "./any-plan.js";
import { plainCostsOf } from "./bounds/cost-function.js";
import type { ContextOptions, SearchContext } from "./context.js";
import { greedyPlan } from "./forward/greedy.js";
import { optimalPlan } from "./forward/optimal.js";
import { pruneGraph } from "./forward/pruning.js";
import { OUTSIDE } from "./graph/graph.js";
import { makePlan } from "./plans.js";
import { Memory, OutOfMemory } from "./stores/memory.js";
import { inTurns, type Task } from "./task.js";

/** The work of the pruning, the greedy search and forward A*, for each unit of the main search's. */
const PRUNING_SHARE = 4;
const GREEDY_SHARE = 1;
const OPTIMAL_SHARE = 1 / 2;

/** Forward A* waits for this many times the waste that called for help. Most maps end before that. */
const OPTIMAL_WAIT = 12;

/** Enough to prune most small maps without a pause. */
const PRUNING_HEAD_START = 20_000;

/** The share of the spare memory that a forward search may use. */
const MEMORY_SHARE = 1 / 4;

/**
 * Runs the main search of a context. Once that has wasted enough work, the graph is pruned by
 * mutexes, and then a greedy search looks for any plan. Either may prove that there is none, which
 * ends the search. So does `isSettled`, and where that is given, forward A* joins in last.
 */
export function* assisted(
  main: Task,
  context: SearchContext,
  puzzle: Puzzle,
  options: ContextOptions,
  isSettled?: () => boolean,
): Task {
  while (!context.isStruggling) {
    const slice = main.next();
    if (slice.done) return;
    yield slice.value;
  }
  const { graph } = context;
  const mainUntilSettled = isSettled ? until(isSettled, main) : main;
  const pruning = pruneGraph(graph);
  const ended = yield* inTurns(mainUntilSettled, pruning, () => PRUNING_SHARE, PRUNING_HEAD_START);
  if (ended === "first") return;
  if (graph.firstInto(OUTSIDE) < 0) return;
  let isHopeless = false;
  const greedy = withOwnMemory(context, (memoryBytes) =>
    findPlan(context, puzzle, { ...options, memoryBytes }, () => (isHopeless = true)),
  );
  if ((yield* inTurns(mainUntilSettled, greedy, () => GREEDY_SHARE)) === "first" || isHopeless)
    return;
  // Like the mutexes, it is only for maps that are not too large.
  if (isSettled && graph.pairs) {
    const optimal = withOwnMemory(context, (memoryBytes) => findEasiest(context, memoryBytes));
    const wait = OPTIMAL_WAIT * context.tuning.wasteBeforeHelp * OPTIMAL_SHARE;
    if ((yield* inTurns(mainUntilSettled, optimal, () => OPTIMAL_SHARE, -wait)) === "first") return;
  }
  yield* mainUntilSettled;
}

function* until(isOver: () => boolean, task: Task): Task {
  for (const slice of task) {
    yield slice;
    if (isOver()) return;
  }
}

/** Gives a search a share of the memory. If that runs out, the other searches go on without it. */
function* withOwnMemory(context: SearchContext, search: (memoryBytes: number) => Task): Task {
  const { memory } = context.graph;
  const memoryBytes = MEMORY_SHARE * memory.spare;
  memory.charge(memoryBytes);
  try {
    yield* search(memoryBytes);
  } catch (error) {
    if (!(error instanceof OutOfMemory)) throw error;
  } finally {
    memory.charge(-memoryBytes);
  }
}

function* findPlan(
  context: SearchContext,
  puzzle: Puzzle,
  options: ContextOptions,
  onHopeless: () => void,
): Task {
  const { graph } = context;
  const edges = yield* greedyPlan(graph, new Memory(options.memoryBytes));
  if (!edges) return onHopeless();
  context.keep(edges);
  const { effort } = plainCostsOf(puzzle.actions);
  context.plans.push(makePlan(yield* polished(puzzle, graph, edges, effort, options)));
}

/** Forward A*, until it or a sweep has found the plan of least effort. */
function* findEasiest(context: SearchContext, memoryBytes: number): Task {
  const { graph } = context;
  const { effort } = plainCostsOf(graph.actions);
  const isSwept = (): boolean => context.bounds.some((it) => it.costFunction === effort);
  function* search(): Task {
    const onBound = (bound: number): void => context.noteFloor(effort, bound);
    const edges = yield* optimalPlan(graph, new Memory(memoryBytes), onBound);
    if (edges) context.keep(edges);
  }
  if (!isSwept()) yield* until(isSwept, search());
}
