import { settingOf } from "../rules/map.js";
import type { Puzzle } from "../rules/puzzle.js";
import { Guide } from "./engines/guide.js";
import type { Ledger } from "./ledger.js";
import type { SearchOptions } from "./search.js";
import { Memory, OutOfMemory } from "./stores/memory.js";
import { actionsOf } from "./task/replay.js";
import { within, type Work } from "./work.js";

/** A guide grounds the whole level, and its table doubles with each coin. */
const MOST_CELLS = 50_000;
const MOST_COINS = 16;
const GUIDE_BYTES = 2 ** 25;
/** What a guide may spend on one question, before the portfolio takes over. */
const LEAST_WORK = 10_000;
const WORK_PER_CELL = 40;
const MOST_WORK = 400_000;

/** Keeps a guide for one game, from each question to the next. */
export class Hints {
  private guide?: Guide;
  /** It goes on where it was if a time limit has stopped it. */
  private preparing?: Work;
  /** The work that the guide may still spend on questions that it does not answer. */
  private patience = Infinity;

  /** Settles the ledger if the guide can do so quickly. */
  *answer(puzzle: Puzzle, ledger: Ledger, { memoryBytes = Infinity }: SearchOptions): Work {
    const { cells } = puzzle.map;
    const fits = cells.length <= MOST_CELLS && settingOf(puzzle.map).coins.size <= MOST_COINS;
    if (!fits || memoryBytes < 8 * GUIDE_BYTES) return;
    const allowed = Math.min(this.patience, LEAST_WORK + WORK_PER_CELL * cells.length, MOST_WORK);
    try {
      if (yield* within(allowed, this.ask(puzzle, ledger))) return void (this.patience = Infinity);
    } catch (error) {
      if (!(error instanceof OutOfMemory)) throw error;
      this.guide = this.preparing = undefined;
    }
    this.patience = allowed / 4;
  }

  private *ask(puzzle: Puzzle, ledger: Ledger): Work<boolean> {
    let moment;
    while (!(moment = this.guide?.momentOf(puzzle.map))) {
      this.guide = undefined;
      const { done, value } = (this.preparing ??= this.prepare(puzzle)).next();
      if (!done) yield value;
      else if (!this.guide) return false;
    }
    const guide = this.guide as Guide;
    const edges = yield* guide.planFrom(moment);
    if (edges === undefined) return false;
    // A plan that is too risky still bounds those that are not.
    ledger.raise(edges ? ledger.offer(actionsOf(guide.task, edges)).effort : Infinity);
    return true;
  }

  private *prepare(puzzle: Puzzle): Work {
    this.guide = yield* Guide.of(puzzle, new Memory(GUIDE_BYTES));
    if (this.guide) this.preparing = undefined;
  }
}
