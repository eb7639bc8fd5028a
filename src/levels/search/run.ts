/** What the searches of one portfolio share. */
import type { Puzzle } from "../rules/puzzle.js";
import { Sweeps } from "./engines/sweep/sweeps.js";
import { Ledger, type Offers } from "./ledger.js";
import { limitOf } from "./plans.js";
import type { Memory } from "./stores/memory.js";
import { LevelTask, type View } from "./task/level-task.js";
import { taskOf } from "./task/task-of.js";
import { type Tuning, tuningFor } from "./tuning.js";

export interface RunOptions {
  readonly view?: View;
  readonly tuning?: Tuning;
  /** For `frontier` and `safest`, the ledger's limit gets stricter each time that it is settled. */
  readonly aim?: "cheapest" | "frontier" | "safest";
}

/** What any search is given. */
export interface Attempt {
  readonly puzzle: Puzzle;
  readonly task: LevelTask;
  readonly ledger: Offers;
  /** Guesses that searches pass to each other. They prove nothing. */
  readonly hints: {
    /** An order of some of the goals that is worth trying. */
    order?: readonly number[];
    /** At most two goals that may leave no plan, and how much work to spend on showing it. */
    suspects?: { readonly goals: readonly number[]; readonly work: number };
  };
}

/** What a complete search is given. */
export class Run implements Attempt {
  readonly task: LevelTask;
  readonly ledger: Ledger;
  readonly hints: Attempt["hints"] = {};
  readonly sweeps: Sweeps;
  readonly tuning: Tuning;
  readonly aim: NonNullable<RunOptions["aim"]>;

  constructor(
    readonly puzzle: Puzzle,
    memory: Memory,
    { view, tuning = tuningFor(puzzle.map), aim = "cheapest" }: RunOptions = {},
    ledger = new Ledger(limitOf(puzzle)),
  ) {
    this.task = taskOf(puzzle, memory, view);
    this.ledger = ledger;
    this.sweeps = new Sweeps(this.task, ledger, tuning);
    this.tuning = tuning;
    this.aim = aim;
  }
}
