/** The solver's entry points. Each runs the portfolio until its ledger is settled. */
import type { Action } from "../rules/action.js";
import type { Puzzle } from "../rules/puzzle.js";
import { hasEscaped, startState } from "../rules/state.js";
import { Ledger } from "./ledger.js";
import { limitOf, type Plan, saferThan } from "./plans.js";
import { runPortfolio } from "./portfolio.js";
import { Run, type RunOptions } from "./run.js";
import { type Bounds, type Search, searchFor, type SearchOptions, statusOf } from "./search.js";
import { Memory } from "./stores/memory.js";
import { prepareMoves } from "./task/task-of.js";
import { until, type Work } from "./work.js";

export interface SolverOptions extends SearchOptions, Omit<RunOptions, "aim"> {
  /** Work that goes before the portfolio, and may settle the ledger from what is known already. */
  readonly recall?: (ledger: Ledger) => Work;
}

export interface FrontierBounds extends Omit<Bounds, "plan"> {
  /** The best trades proven so far, by rising effort and chance. Any other has at least the lower bound. */
  readonly plans: readonly (readonly Action[])[];
}

/** A question about a puzzle, which can be asked again once its ledger's limit is stricter. */
class Question {
  readonly ledger: Ledger;
  private run?: Run;
  private portfolio?: Work;

  constructor(
    private readonly puzzle: Puzzle,
    private readonly options: SolverOptions & RunOptions,
  ) {
    this.ledger = new Ledger(limitOf(puzzle), options.view ? undefined : puzzle.map);
  }

  get labels(): number {
    return this.run?.task.labels ?? 0;
  }

  /** The plan of least effort within the limit, if there is one. */
  *settle(): Work<Plan | undefined> {
    const { puzzle, options, ledger } = this;
    if (hasEscaped(puzzle.map, startState(puzzle.map))) {
      ledger.offer([]);
      ledger.raise(Infinity);
    }
    if (!ledger.isSettled) yield* prepareMoves(puzzle.map);
    if (options.recall && !ledger.isSettled) yield* options.recall(ledger);
    while (!ledger.isSettled) {
      this.run ??= new Run(puzzle, new Memory(options.memoryBytes), options, ledger);
      yield (this.portfolio ??= runPortfolio(this.run)).next().value ?? 0;
    }
    return ledger.best;
  }

  /** The plan of least effort that is safer than a plan, if there is one. */
  *beat(plan: Plan): Work<Plan | undefined> {
    this.ledger.tighten(saferThan(plan));
    return plan.risk === 0 ? undefined : yield* this.settle();
  }
}

/** Searches for the plan of least effort that meets the least chance. */
export function createSolver(puzzle: Puzzle, options: SolverOptions = {}): Search<Bounds> {
  const question = new Question(puzzle, options);
  return searchFor(question.settle(), (stage) => {
    const { best, lowerBound, isSettled } = question.ledger;
    const status = statusOf(isSettled ? "done" : stage, best !== undefined);
    return { status, plan: best?.actions ?? null, lowerBound, labels: question.labels };
  });
}

/** Any plan, whatever its effort. Undefined proves that there is none. */
export function* anyPlan(puzzle: Puzzle, options: SolverOptions): Work<Plan | undefined> {
  const question = new Question(puzzle, options);
  yield* until(() => question.ledger.best !== undefined, question.settle());
  return question.ledger.best;
}

/** The best chance of any plan, at the least effort: the frontier's last point. */
export function* safestPlan(puzzle: Puzzle, options: SolverOptions = {}): Work<Plan | undefined> {
  const question = new Question({ ...puzzle, chance: 0 }, { ...options, aim: "safest" });
  let safest: Plan | undefined;
  for (let plan = yield* question.settle(); plan; plan = yield* question.beat(plan)) safest = plan;
  return safest;
}

/** Searches for every plan, down to the least chance, that no other beats in effort and chance. */
export function createFrontierSearch(
  puzzle: Puzzle,
  options: SolverOptions = {},
): Search<FrontierBounds> {
  const question = new Question(puzzle, { ...options, aim: "frontier" });
  const { ledger } = question;
  const plans: (readonly Action[])[] = [];
  let lowerBound = 0;
  function* collect(): Work {
    for (let plan = yield* question.settle(); plan;) {
      lowerBound = plan.effort;
      const next: Plan | undefined = yield* question.beat(plan);
      if (!next || next.effort > plan.effort) plans.push(plan.actions);
      plan = next;
    }
    lowerBound = Infinity;
  }
  return searchFor(collect(), (stage) => ({
    status: statusOf(stage, plans.length > 0),
    plans: [...plans],
    lowerBound: lowerBound || ledger.lowerBound,
    labels: question.labels,
  }));
}
