import type { Action } from "../rules/action.js";
import { SMASHABLE, SOLID } from "../rules/cell-kinds.js";
import type { OfficeMap } from "../rules/map.js";
import type { Puzzle } from "../rules/puzzle.js";
import { replay } from "../rules/replay.js";
import type { CostFunction } from "./bounds/cost-function.js";
import { type ContextOptions, SearchContext } from "./context.js";
import { greedyPlan } from "./forward/greedy.js";
import { Graph } from "./graph/graph.js";
import { replayEdges } from "./graph/replay.js";
import { Memory } from "./stores/memory.js";
import { type Task, within } from "./task.js";

const POLISHING_WORK = 10_000;

/** A good plan, whatever its chance. Undefined proves that there is none. */
export function* anyPlan(
  puzzle: Puzzle,
  costFunction: CostFunction,
  options: ContextOptions,
): Task<readonly Action[] | undefined> {
  const { map, actions, chance } = puzzle;
  const graph = new Graph(map, actions, chance, new Memory(options.memoryBytes), options.objective);
  const edges = yield* greedyPlan(graph, graph.memory);
  return edges && (yield* polished(puzzle, graph, edges, costFunction, options));
}

/** The cheapest plan that smashes only cells that a given plan does. A sweep is quick, as they are few. */
export function* polished(
  puzzle: Puzzle,
  graph: Graph,
  edges: readonly number[],
  costFunction: CostFunction,
  options: ContextOptions,
): Task<readonly Action[]> {
  const { map, actions } = puzzle;
  const smashed = [...replayEdges(graph, edges).smashed].map((cell) => graph.cellIndex(cell));
  const context = new SearchContext({ ...puzzle, map: smashableOnly(map, smashed) }, options);
  yield* within(POLISHING_WORK + graph.factCount, context.cheapest(costFunction));
  const plan = context.plans[0]?.actions;
  return plan && isLegal(map, plan) ? plan : edges.map((edge) => actions[graph.action(edge)]);
}

/** The map with every smashable cell made solid, but for some. */
export function smashableOnly(map: OfficeMap, kept: Iterable<number>): OfficeMap {
  const cells = map.cells.map((kind) => (kind === SMASHABLE ? SOLID : kind));
  for (const cell of kept) cells[cell] = SMASHABLE;
  return { ...map, cells };
}

/** A plan for `smashableOnly` must be checked, since a rule may ask for a cell that is truly solid. */
export function isLegal(map: OfficeMap, plan: readonly Action[]): boolean {
  return replay(map, plan).steps === plan.length;
}
