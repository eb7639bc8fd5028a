/** Large neighbourhood search: the best plan that smashes only cells that a given plan does. */
import type { Action } from "../../rules/action.js";
import { SMASHABLE, SOLID } from "../../rules/cell-kinds.js";
import { replay } from "../../rules/replay.js";
import type { CostFunction } from "../heuristics/cost-function.js";
import { type Attempt, Run } from "../run.js";
import type { Memory } from "../stores/memory.js";
import { within, type Work } from "../work.js";

const SWEEP_WORK = 10_000;

/**
 * Runs a search on the level with all other smashable cells made solid. With so few left, it is often
 * quick. The result is its plan, if that is legal in the real level, and otherwise the given one.
 */
export function polish(
  { puzzle, task }: Pick<Attempt, "puzzle" | "task">,
  plan: readonly Action[],
  search: (run: Run) => Work<readonly Action[] | undefined>,
  memory: Memory,
): Work<readonly Action[]> {
  const { map } = puzzle;
  const cells = map.cells.map((kind) => (kind === SMASHABLE ? SOLID : kind));
  for (const cell of replay(map, plan).state.smashed) cells[cell] = SMASHABLE;
  return memory.lend(function* (part) {
    const run = new Run({ ...puzzle, map: { ...map, cells } }, part, { view: task.view });
    const better = yield* search(run);
    // A rule may ask for a cell that is truly solid.
    return better && replay(map, better).steps === better.length ? better : plan;
  });
}

export function polishBySweep(
  attempt: Pick<Attempt, "puzzle" | "task">,
  plan: readonly Action[],
  costFunction: CostFunction,
  memory: Memory,
): Work<readonly Action[]> {
  function* sweep({ sweeps }: Run): Work<readonly Action[] | undefined> {
    const work = SWEEP_WORK + attempt.task.factCount;
    return (yield* within(work, sweeps.cheapest(costFunction)))?.plan?.actions;
  }
  return polish(attempt, plan, sweep, memory);
}
